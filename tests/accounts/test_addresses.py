"""Only a proved address can open an account, and it hears of every change."""

import pytest
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator, default_token_generator
from allauth.account.models import EmailAddress
from django.core.management import call_command
from django.test import Client

from tests.accounts.visiting import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_reset,
    choose_password,
    give_confirmed_address,
    link_in,
    log_in,
    logged_in_as,
    manage_email,
    sign_up,
)
from tests.playing import client_of

OWN, SLIP = "alice@example.org", "alise@example.org"


@pytest.fixture(autouse=True)
def _confirmed(alice):
    give_confirmed_address(alice, OWN)


def mails_to(inbox, address):
    return [mail for mail in inbox if mail.startswith(f"To: {address}")]


@pytest.mark.parametrize(("action", "address"), [("add", SLIP), ("remove", OWN.upper())])
@pytest.mark.parametrize(("password", "words"), [("", "is required"), ("no", "Incorrect password")])
def test_an_address_changes_only_with_the_password(client, inbox, action, address, password, words):
    log_in(client, "Alice")
    assert words in manage_email(client, action, address, password).text
    assert [row.email for row in EmailAddress.objects.all()] == [OWN]
    assert inbox == []


def test_a_mistyped_address_gets_no_reset_link(alice, inbox):
    manage_email(client_of(alice), "add", SLIP)
    ask_for_reset(Client(), SLIP)
    assert "no player has confirmed this address" in inbox[-1]
    assert "/reset/key/" not in "".join(inbox)


def test_an_address_given_at_sign_up_gets_no_reset_link_until_it_is_confirmed(client, inbox):
    sign_up(Client(), "Bruno", email=SLIP)
    ask_for_reset(client, SLIP)
    assert "/reset/key/" not in inbox[-1]
    client.post(link_in(inbox[0]))
    ask_for_reset(client, SLIP)
    assert "/reset/key/" in inbox[-1]


def test_the_confirmed_address_hears_of_a_new_one_and_of_its_own_end(alice, inbox):
    client = client_of(alice)
    manage_email(client, "add", SLIP)
    client.post(link_in(inbox[-1]))
    given, replaced = mails_to(inbox, OWN)
    assert f"{SLIP} was added" in given
    assert f"{SLIP} has replaced" in replaced
    manage_email(client, "remove", SLIP)
    assert "was removed" in mails_to(inbox, SLIP)[-1]


def test_removing_a_mistyped_address_ends_its_link(alice, inbox):
    client = client_of(alice)
    manage_email(client, "add", SLIP)
    link = link_in(inbox[-1])
    manage_email(client, "remove", SLIP, password="")
    assert "used up" in Client().post(link, follow=True).text
    assert [row.email for row in EmailAddress.objects.all()] == [OWN]


@pytest.mark.parametrize(("confirmed", "mails"), [(True, 1), (False, 0)])
def test_only_a_confirmed_address_hears_of_a_new_password(alice, inbox, confirmed, mails):
    EmailAddress.objects.update(verified=confirmed)
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client_of(alice).post("/accounts/password/change/", change)
    assert sum("Your password was changed." in mail for mail in inbox) == len(inbox) == mails


def test_an_address_that_another_has_confirmed_stays_theirs(client, inbox):
    sign_up(client, "Bruno", email=OWN)
    link = link_in(inbox[-1])
    assert "Another account has already confirmed" in client.get(link).text
    client.post(link)
    ask_for_reset(client, OWN)
    assert len(inbox) == 2
    assert "for the player Alice" in inbox[-1]


@pytest.mark.parametrize(("confirmed", "name"), [(True, "Alice"), (False, None)])
def test_only_a_confirmed_address_logs_in(client, confirmed, name):
    address = "alice.with.a.long.address@mail.example.org"
    EmailAddress.objects.update(email=address, verified=confirmed)
    log_in(client, f" {address.upper()} ")
    assert logged_in_as(client) == name


def lock_out():
    guesser = Client()
    for typed in ["Alice", OWN] * 5:
        log_in(guesser, typed, "a guess")
    assert log_in(guesser, "Alice").status_code == 429


def test_a_reset_lifts_the_lock_on_every_device(client, inbox):
    lock_out()
    ask_for_reset(client, OWN)
    choose_password(client, link_in(inbox[-1]))
    assert log_in(Client(), "Alice", NEW_PASSWORD).status_code == 302


def test_a_password_set_on_the_server_lifts_the_lock(monkeypatch):
    lock_out()
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
    call_command("changepassword", "Alice")
    assert log_in(Client(), "Alice", NEW_PASSWORD).status_code == 302


def test_a_reset_link_from_before_the_salt_still_works(alice):
    key = EmailAwarePasswordResetTokenGenerator().make_token(alice)
    assert default_token_generator.check_token(alice, key)


def test_a_password_manager_finds_the_name_in_every_form_with_a_password(alice, inbox):
    client = client_of(alice)
    ask_for_reset(client, OWN)
    pages = ["/accounts/password/change/", "/accounts/reauthenticate/", "/privacy/delete/"]
    for path in [*pages, link_in(inbox[-1])]:
        assert 'value="Alice" autocomplete="username"' in client.get(path, follow=True).text
