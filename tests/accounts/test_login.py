import pytest
from django.test import Client

from boardgames.accounts.models import User
from tests.accounts.visiting import NEW_PASSWORD, PASSWORD, log_in, logged_in_as, sign_up

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("typed", ["Émile", "émile", "ÉMILE", "  émile "])
def test_login_takes_either_case_and_stray_spaces(client, typed):
    User.objects.create_user("Émile", password=PASSWORD)
    assert log_in(client, typed).url == "/"
    assert logged_in_as(client) == "Émile"


@pytest.mark.parametrize(("name", "password"), [("Alice", "wrong"), ("A1ice", PASSWORD)])
def test_a_wrong_name_or_password_gets_the_same_answer(client, alice, name, password):
    assert "do not match" in log_in(client, name, password).text
    assert logged_in_as(client) is None


def test_only_a_post_logs_out(client, alice):
    log_in(client, "Alice")
    client.get("/accounts/logout/")
    assert logged_in_as(client) == "Alice"
    client.post("/accounts/logout/")
    assert logged_in_as(client) is None


def test_changing_the_password_logs_out_other_devices(client, alice):
    phone = Client()
    log_in(phone, "Alice")
    log_in(client, "Alice")
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post("/accounts/password/change/", change).url == "/accounts/"
    assert (logged_in_as(client), logged_in_as(phone)) == ("Alice", None)
    log_in(phone, "Alice", NEW_PASSWORD)
    assert logged_in_as(phone) == "Alice"


def test_a_club_of_forty_at_one_address_meets_no_limit(client):
    for number in range(40):
        name = f"member{number}"
        assert sign_up(client, name, password="short").status_code == 200
        assert sign_up(client, name).status_code == 302
        client.cookies.clear()
        for _ in range(2):
            assert log_in(client, name, "a slip").status_code == 200
        assert log_in(client, name).status_code == 302
        client.cookies.clear()


def test_guessing_a_password_is_stopped_however_the_name_is_spelt(client, alice):
    for name in ["Alice", "ＡLICE"] * 5:
        assert log_in(client, name, "a guess").status_code == 200
    stopped = log_in(client, "alice")
    assert stopped.status_code == 429
    assert "Try again in five minutes" in stopped.text
    assert logged_in_as(client) is None


def test_too_many_sign_ups_get_a_styled_429(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    sign_up(Client(), "Bruno")
    stopped = sign_up(client, "Carla")
    assert stopped.status_code == 429
    assert "base.html" in [template.name for template in stopped.templates]


def test_wrong_passwords_are_counted_together_under_every_host_name(client, alice):
    guess = {"login": "alice", "password": "not this one"}
    statuses = [
        client.post("/accounts/login/", guess, headers={"Host": f"localhost:{port}"}).status_code
        for port in range(8000, 8011)
    ]
    assert statuses[-2:] == [200, 429]
