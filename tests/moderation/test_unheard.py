from tests.moderation.desk import case_path, report
from tests.playing import client_of, player

WAITS = "Only another administrator can read it"


def test_a_report_about_the_only_administrator_waits_openly_for_a_second(administrator, mod):
    answer = client_of("north").post("/report/?player=owner", {"category": "spam"}, follow=True)
    assert "only administrator" in answer.text
    overview = client_of(administrator).get("/administration/")
    assert WAITS in overview.text
    assert overview.context["oldest_report"] is None
    assert client_of(mod).get(case_path("owner")).status_code == 403

    second = player("second")
    second.is_superuser = True
    second.save()
    assert client_of(second).get(case_path("owner")).status_code == 200
    assert WAITS not in client_of(administrator).get("/administration/").text
    assert "Thank you" in report("east", "player=owner").client.get("/").text
