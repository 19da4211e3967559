import pytest

pytestmark = pytest.mark.django_db

FOR_VISITORS = [
    "login/",
    "signup/",
    "inactive/",
    "confirm-email/",
    "confirm-email/wrong/",
    "login/code/confirm/",
    "password/reset/",
    "password/reset/done/",
    "password/reset/key/1-wrong/",
    "password/reset/key/done/",
]
FOR_PLAYERS = ["", "email/", "logout/", "password/change/", "password/set/", "reauthenticate/"]


@pytest.mark.parametrize("path", FOR_VISITORS + FOR_PLAYERS)
def test_each_page_is_in_the_sites_layout_with_one_heading(client, alice, path):
    if path in FOR_PLAYERS:
        client.force_login(alice)
    page = client.get(f"/accounts/{path}", follow=True)
    assert page.status_code == 200
    assert "base.html" in [template.name for template in page.templates]
    assert page.text.count("<h1") == 1
    assert "style=" not in page.text


def test_the_account_page_asks_a_visitor_to_log_in(client):
    assert client.get("/accounts/").url == "/accounts/login/?next=/accounts/"
