"""Every way in and out, begun as a visitor, as a guest with a match, and as another account."""

import html
import re
from dataclasses import dataclass

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP
from django.test import Client

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.matches.models import Match, Status
from tests.accounts.visiting import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_reset,
    choose_password,
    code_for,
    give_confirmed_address,
    link_in,
    log_in,
    logged_in_as,
    sign_up,
)
from tests.playing import client_of, fresh, open_table, player, start

pytestmark = pytest.mark.django_db

ADDRESS, KEY = "alice@example.org", "JBSWY3DPEHPK3PXP"


@dataclass
class Browser:
    client: Client
    name: str | None
    """Who was here at the start. They play `match`."""
    match: Match | None = None

    @property
    def is_guest(self):
        return self.name == "Robin"

    def assert_is(self, name):
        """A guest's match has come along, an account's has stayed, and either goes on."""
        assert logged_in_as(self.client) == name
        if self.match:
            match = fresh(self.match)
            assert match.status == Status.PLAYING
            assert match.seat_of(player(name if self.is_guest else self.name))


@pytest.fixture(params=["visitor", "guest", "account"])
def browser(request, client):
    if request.param == "visitor":
        return Browser(client, None)
    name, match = "Robin" if request.param == "guest" else "Bruno", open_table()
    if request.param == "account":
        sign_up(client, name)
    client.post(f"/matches/{match.code}/join/", {"nickname": name})
    return Browser(client, name, match)


@pytest.fixture
def inbox(start_secure_mail):
    return start_secure_mail().texts


@pytest.fixture
def alice(alice):
    give_confirmed_address(alice, ADDRESS)
    return alice


def link_to(page, words):
    return html.unescape(re.search(rf'href="([^"]+)">{words}<', page.text)[1])


def test_signing_up(browser, inbox):
    sign_up(browser.client, "Carla", email="carla@example.org")
    if browser.name == "Bruno":
        browser.assert_is("Bruno")
        assert not User.objects.named("Carla").exists()
    else:
        browser.client.post(link_in(inbox[-1]))
        browser.assert_is("Carla")
        assert EmailAddress.objects.get(user=player("Carla")).verified


@pytest.mark.parametrize("typed", ["Alice", ADDRESS])
def test_logging_in(browser, alice, typed):
    log_in(browser.client, typed)
    browser.assert_is("Bruno" if browser.name == "Bruno" else "Alice")


def test_a_wrong_password_changes_nothing(browser, alice):
    log_in(browser.client, "Alice", "a guess")
    browser.assert_is(browser.name)


def test_a_reset_changes_who_is_here_only_once_it_is_sent(browser, alice, inbox):
    elsewhere = client_of(alice)
    ask_for_reset(browser.client, ADDRESS)
    link = link_in(inbox[-1])
    page = browser.client.get(link, follow=True)
    assert ("logged out as Bruno" in page.text) == (browser.name == "Bruno")
    browser.assert_is(browser.name)
    choose_password(browser.client, link)
    browser.assert_is("Alice")
    assert logged_in_as(elsewhere) is None
    assert "Your password was changed." in inbox[-1]


def test_a_confirmation_confirms_and_logs_nobody_in_or_out(browser, inbox):
    sign_up(Client(), "Carla", email="carla@example.org")
    link = link_in(inbox[-1])
    assert "Is Carla your account" in browser.client.get(link).text
    assert "You have confirmed" in browser.client.post(link, follow=True).text
    assert EmailAddress.objects.get(user=player("Carla")).verified
    assert "used up" in browser.client.post(link, follow=True).text
    browser.assert_is(browser.name)


def private_link_of_otter():
    otter = User.objects.create_user("Otter", is_guest=True)
    return f"/accounts/guest/{otter.pk}/{guests.key_of(otter)}/"


def test_a_private_link(browser):
    link = private_link_of_otter()
    ticked = re.findall(r'name="(\w+)" checked', browser.client.get(link).text)
    browser.assert_is(browser.name)
    browser.client.post(link, dict.fromkeys(ticked, "on"))
    browser.assert_is("Otter")


@pytest.mark.parametrize("browser", ["guest"], indirect=True)
def test_a_guest_who_is_someone_else_keeps_their_matches_and_their_link(browser):
    link = private_link_of_otter()
    own = re.search(r'id="private-link"[^>]* value="([^"]+)"', browser.client.get(link).text)[1]
    browser.client.post(link)
    assert logged_in_as(browser.client) == "Otter"
    browser.client.post(own)
    browser.assert_is("Robin")


def test_a_reset_with_two_factor_login_changes_who_is_here_only_after_the_code(
    browser, alice, inbox
):
    TOTP.activate(alice, KEY)
    ask_for_reset(browser.client, ADDRESS)
    second_step = choose_password(browser.client, link_in(inbox[-1])).url
    browser.client.post(second_step, {"code": "wrong"})
    browser.assert_is(browser.name)
    browser.client.post(second_step, {"code": code_for(KEY)})
    browser.assert_is("Alice")


def test_resetting_ones_own_password_still_reaches_the_code(alice, inbox):
    TOTP.activate(alice, KEY)
    client = client_of(alice)
    ask_for_reset(client, ADDRESS)
    client.post(choose_password(client, link_in(inbox[-1])).url, {"code": code_for(KEY)})
    assert logged_in_as(client) == "Alice"


def test_logging_in_with_two_factor_login(browser, alice):
    TOTP.activate(alice, KEY)
    log_in(browser.client, "Alice")
    browser.assert_is(browser.name)
    browser.client.post("/accounts/2fa/authenticate/", {"code": code_for(KEY)})
    browser.assert_is("Bruno" if browser.name == "Bruno" else "Alice")


def test_logging_out_leaves_a_way_back(browser):
    page = browser.client.get("/accounts/logout/", follow=True)
    browser.client.post("/accounts/logout/")
    assert logged_in_as(browser.client) is None
    if browser.is_guest:
        browser.client.post(re.search(r'id="private-link"[^>]* value="([^"]+)"', page.text)[1])
    elif browser.name:
        log_in(browser.client, browser.name)
    browser.assert_is(browser.name)


def test_deleting_takes_only_the_player_who_is_here(browser, alice):
    browser.client.post("/privacy/delete/", {"password": "a guess", "name": "Alice"})
    browser.assert_is(browser.name)
    browser.client.post("/privacy/delete/", {"password": PASSWORD, "name": "Robin"})
    assert logged_in_as(browser.client) is None
    assert User.objects.exclude(deleted_at=None).count() == bool(browser.name)
    log_in(browser.client, "Alice")
    assert logged_in_as(browser.client) == "Alice"


def test_nothing_opens_a_deleted_account(browser, alice, inbox):
    ask_for_reset(Client(), ADDRESS)
    client_of(alice).post("/privacy/delete/", {"password": PASSWORD})
    assert "used up" in browser.client.get(link_in(inbox[-1])).text
    for typed in ("Alice", ADDRESS):
        log_in(browser.client, typed)
    ask_for_reset(browser.client, ADDRESS)
    assert "/reset/key/" not in inbox[-1]
    browser.assert_is(browser.name)


@pytest.mark.parametrize("browser", ["visitor", "guest"], indirect=True)
@pytest.mark.parametrize("words", ["Log in", "Sign up"])
def test_the_header_leads_back_to_the_page(browser, alice, words):
    path = start(names=("Alice", "south")).get_absolute_url() + "?from=mail"
    link = link_to(browser.client.get(path), words)
    form = browser.client.get(link)
    assert link_to(form, words) == link
    fields = {"login": "Alice", "username": "Carla", "next": form.context["redirect_field_value"]}
    passwords = dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    assert browser.client.post(form.request["PATH_INFO"], fields | passwords).url == path


@pytest.mark.parametrize("two_factor", [False, True])
def test_a_forgotten_password_leads_back_to_the_page(client, alice, inbox, two_factor):
    login = client.get(link_to(client.get("/games/soluna/"), "Log in"))
    form = client.get(link_to(login, r"Forgot your password\?"))
    ask_for_reset(client, ADDRESS, next=form.context["redirect_field_value"])
    if two_factor:
        TOTP.activate(alice, KEY)
    mail_app = Client()
    answer = choose_password(mail_app, link_in(inbox[-1]), NEW_PASSWORD)
    if two_factor:
        action = re.search(r'stack" method="post" action="([^"]+)"', mail_app.get(answer.url).text)
        answer = mail_app.post(action[1], {"code": code_for(KEY)})
    assert answer.url == "/games/soluna/"


@pytest.mark.parametrize("query", ["", "?next=//example.org/"])
def test_the_way_back_holds_no_secret_and_no_other_site(client, query):
    assert link_to(client.get(private_link_of_otter() + query), "Log in") == "/accounts/login/"
