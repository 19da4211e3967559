import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.test import Client

from boardgames.accounts.models import User
from tests import playing
from tests.accounts.visiting import (
    NEW_PASSWORD,
    PASSWORD,
    code_for,
    give_confirmed_address,
    log_in,
    logged_in_as,
    refusals,
)

ACTIVATE, SECOND_STEP = "/accounts/2fa/totp/activate/", "/accounts/2fa/authenticate/"
CONFIRM = "/accounts/reauthenticate/"


def turn_on(name="Alice"):
    """Returns the key and the recovery codes."""
    client = Client()
    log_in(client, name)
    client.post(CONFIRM, {"password": PASSWORD})
    key = client.get(ACTIVATE).context["form"].secret
    return key, client.post(ACTIVATE, {"code": code_for(key)}, follow=True).context["unused_codes"]


def give(client, code):
    return client.post(SECOND_STEP, {"code": code})


@pytest.mark.parametrize("address", [None, "alice@example.org"])
def test_the_password_is_not_enough_with_no_address_or_an_unconfirmed_one(client, alice, address):
    if address:
        EmailAddress.objects.create(user=alice, email=address, primary=True, verified=False)
    key, _codes = turn_on()
    assert log_in(client, "Alice").url == SECOND_STEP
    assert logged_in_as(client) is None
    log_in(client, "Alice")
    code = code_for(key)
    give(client, f" {code[:3]} {code[3:]}")
    assert logged_in_as(client) == "Alice"


def test_the_key_is_drawn_in_the_page_and_never_cached(client, alice):
    log_in(client, "Alice")
    assert client.get(ACTIVATE).url.startswith(CONFIRM)
    client.post(CONFIRM, {"password": PASSWORD})
    page = client.get(ACTIVATE)
    assert "data:image" not in page.text
    assert "otpauth://totp/Alice?" in page.text
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_a_code_works_once(alice, kind):
    key, codes = turn_on()
    code = code_for(key) if kind == "app" else codes[0]
    for expected in ("Alice", None):
        client = Client()
        log_in(client, "Alice")
        give(client, code)
        assert logged_in_as(client) == expected


def test_nonsense_is_refused_and_guessing_is_limited(client, alice):
    key, _codes = turn_on()
    log_in(client, "Alice")
    assert refusals(client.post(SECOND_STEP), "code") == ["required"]
    assert refusals(give(client, "1\0"), "code") == ["null_characters_not_allowed"]
    for guess in ["é²", "9" * 5000, *"12345678"]:
        assert refusals(give(client, guess), "code") == ["incorrect_code"]
    log_in(client, "Alice")
    assert give(client, code_for(key)).status_code == 429
    assert logged_in_as(client) is None


def test_a_code_without_the_password_logs_nobody_in(client, alice):
    key, _codes = turn_on()
    assert give(client, code_for(key)).url == "/accounts/login/"
    assert logged_in_as(client) is None


def test_a_guest_hands_over_their_matches_only_after_the_code(alice):
    key, _codes = turn_on()
    client = playing.client_of(User.objects.create_user("Otter", is_guest=True))
    match = playing.start(names=("Otter", "south"))
    log_in(client, "Alice")
    assert client.get(SECOND_STEP).status_code == 200
    assert not playing.fresh(match).seat_of(alice)
    give(client, code_for(key))
    assert logged_in_as(client) == "Alice"
    assert playing.fresh(match).seat_of(alice)


def test_a_password_reset_still_asks_for_the_code(client, alice):
    key, _codes = turn_on()
    alice.refresh_from_db()
    link = f"{user_pk_to_url_str(alice)}-{default_token_generator.make_token(alice)}"
    form = client.get(f"/accounts/password/reset/key/{link}/").url
    reset = client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert reset.url == SECOND_STEP
    assert "_auth_user_id" not in client.session
    give(client, code_for(key))
    assert logged_in_as(client) == "Alice"


def test_the_admins_login_is_no_way_round_even_for_other_staff(client, alice):
    User.objects.update(is_staff=True, is_superuser=True)
    turn_on()
    credentials = {"username": "Alice", "password": PASSWORD}
    client.post("/admin/login/", credentials)
    assert logged_in_as(client) is None
    client.force_login(User.objects.create_user("Bob", is_staff=True))
    client.post("/admin/login/", credentials)
    assert logged_in_as(client) == "Bob"


def test_the_admin_shows_nobodys_key(client, alice):
    turn_on()
    client.force_login(User.objects.create_superuser("Bob"))
    assert client.get("/admin/mfa/authenticator/").status_code == 404


def test_turning_it_off_takes_the_password_again(client, alice):
    turn_on()
    alice.refresh_from_db()
    client.force_login(alice)
    assert client.get("/accounts/2fa/reauthenticate/").status_code in (302, 403, 404)
    asking = client.post("/accounts/2fa/totp/deactivate/").url
    assert Authenticator.objects.count() == 2
    client.post(asking, {"password": PASSWORD})
    client.post("/accounts/2fa/totp/deactivate/")
    assert not Authenticator.objects.exists()


def test_a_change_that_waits_for_the_password_leaves_no_network_address_behind(client, alice):
    turn_on()
    alice.refresh_from_db()
    client.force_login(alice)
    asking = client.post(form := "/accounts/2fa/totp/deactivate/", REMOTE_ADDR="192.0.2.7").url
    assert "192.0.2.7" not in str(dict(client.session))
    assert client.post(asking, {"password": PASSWORD}).url == form


def test_the_key_stays_when_its_page_is_reloaded(client, alice):
    log_in(client, "Alice")
    client.post(CONFIRM, {"password": PASSWORD})
    key = client.get(ACTIVATE).context["form"].secret
    assert f"secret={key}" in client.get(ACTIVATE).text
    client.post(ACTIVATE, {"code": code_for(key)})
    assert Authenticator.objects.filter(user=alice).exists()


@pytest.mark.django_db(transaction=True)
def test_turning_it_on_ends_the_other_logins_and_says_so(client, alice, inbox):
    give_confirmed_address(alice, "alice@example.org")
    elsewhere = playing.client_of(alice)
    log_in(client, "Alice")
    client.post(CONFIRM, {"password": PASSWORD})
    key = client.get(ACTIVATE).context["form"].secret
    page = client.post(ACTIVATE, {"code": code_for(key)}, follow=True)
    assert "other devices are logged out" in page.text
    assert (logged_in_as(client), logged_in_as(elsewhere)) == ("Alice", None)
    client.post("/accounts/2fa/totp/deactivate/")
    on, off = inbox
    assert "Two-factor login is on." in on
    assert "Two-factor login is off." in off
