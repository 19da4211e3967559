from tests.moderation.desk import act, case_path, give, report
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


def test_the_form_says_so_before_the_report_is_written(administrator):
    assert "Nobody can judge a report" in client_of("north").get("/report/?player=owner").text
    assert "Nobody can judge" not in client_of("east").get("/report/?player=north").text


def test_the_administrator_appoints_a_second_from_the_sites_own_page(administrator):
    report(query="player=owner")
    desk, second = client_of(administrator), client_of("second")
    path = "/administration/players/second/"
    assert "Appoint as administrator" in desk.get(path).text
    for _ in range(2):
        assert desk.post(path, {"action": "appoint-administrator"}).status_code == 302
    page = second.get("/notifications/").text
    assert page.count("You are now an administrator") == 1
    assert "Moderation: 1 waiting" in page
    assert act("second", "close", "owner").status_code == 302
    assert "took no action" in client_of("north").get("/notifications/").text


def test_a_banned_player_is_not_made_an_administrator(administrator):
    give(administrator, "ban")
    fields = {"action": "appoint-administrator"}
    assert (
        client_of(administrator).post("/administration/players/south/", fields).status_code == 409
    )
    assert not player("south").is_superuser
