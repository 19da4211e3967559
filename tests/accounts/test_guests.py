import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import Policy, User
from boardgames.lobby import tables
from boardgames.lobby.due import clear_unused_guests
from boardgames.matches import finishing
from boardgames.matches.models import Match, Status
from tests.accounts.visiting import log_in, logged_in_as, sign_up
from tests.playing import client_of, fresh, open_table, player, start

pytestmark = pytest.mark.django_db


def sit(client, match, nickname="Robin"):
    return client.post(f"/matches/{match.code}/join/", {"nickname": nickname})


def names_at(match):
    return [seat.name for seat in fresh(match).seated]


def private_link(client):
    return re.search(r'id="private-link"[^>]* value="([^"]+)"', client.get("/accounts/").text)[1]


@pytest.fixture
def match(client):
    """The client is the guest Robin, in play against north."""
    match = open_table()
    sit(client, match)
    return fresh(match)


def test_a_nickname_takes_a_seat(client):
    match = open_table()
    assert sit(client, match, " Mary  Ann ").url == match.get_absolute_url()
    assert names_at(match) == ["north", "Mary-Ann"]
    assert get_user(client).is_guest


def test_a_nickname_opens_a_table_and_gets_its_invitation(client):
    page = client.post("/games/soluna/tables/", {"nickname": "Robin"}, follow=True)
    assert Match.objects.get().host == get_user(client)
    assert re.search(r'class="qr"[^>]*><svg', page.text)


def test_without_a_nickname_nobody_becomes_a_guest(client):
    match = open_table()
    for path in (f"/matches/{match.code}/join/", "/games/soluna/tables/"):
        assert client.post(path).url.startswith("/accounts/login/")
    assert sit(client, match, "").url == match.get_absolute_url()
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("nickname", "reason"),
    [
        ("Tom!", "this character: ! (exclamation mark)"),
        ("Admin", "could be mistaken for"),
        ("a\0b", "this character: u+0000"),
        ("x" * 500, "2 to 30 characters"),
    ],
)
def test_a_refused_nickname_is_explained(client, nickname, reason):
    match = open_table()
    opening = client.post("/games/soluna/tables/", {"nickname": nickname})
    for response in (opening, sit(client, match, nickname)):
        assert response.status_code == 422
        assert reason in response.text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("taken", "wanted", "given"),
    [
        (["Tom"], "Tom", "Tom-2"),
        (["tom", "Tom-2"], "T0m", "T0m-3"),
        (["x" * 30], "x" * 30, "x" * 28 + "-2"),
    ],
)
def test_a_taken_nickname_gets_a_number(client, taken, wanted, given):
    for name in taken:
        player(name)
    sit(client, open_table(), wanted)
    assert logged_in_as(client) == given


def test_a_full_table_makes_no_guest(client):
    assert sit(client, start()).status_code == 409
    assert not User.objects.filter(is_guest=True).exists()


def test_one_address_gets_120_made_up_names_and_no_more(rf, client):
    def arrive():
        request = rf.post("/")
        request.session, request.user = Client().session, AnonymousUser()
        return guests.sign_in_new_guest(request)

    assert len({arrive().username for _ in range(120)}) == 120
    with pytest.raises(ValidationError, match="Too many guests"):
        arrive()
    assert sit(client, open_table(), "Late").status_code == 429


def test_guests_can_be_turned_off(client, guests_off):
    match = open_table()
    assert 'name="nickname"' not in client.get(match.get_absolute_url()).text
    assert sit(client, match).status_code == 403


def test_the_policy_is_cached_until_the_admin_saves_it(guests_off, django_assert_num_queries):
    Policy.current()
    with django_assert_num_queries(0):
        assert not Policy.current().guests_allowed
    admin = client_of(User.objects.create_superuser("keeper"))
    chosen = {"guests_allowed": "on", "registration": "open", "name": "Boardgames"}
    admin.post("/administration/settings/", chosen)
    assert Policy.current().guests_allowed


@pytest.mark.parametrize("name", ["Robin", "Marian"])
def test_signing_up_keeps_the_matches_and_ends_the_link(client, match, name):
    link, other_browser = private_link(client), Client()
    other_browser.post(link)
    sign_up(client, name)
    assert logged_in_as(client) == name
    assert not get_user(client).is_guest
    assert names_at(match) == ["north", name]
    assert Client().post(link).status_code == 404
    assert logged_in_as(other_browser) is None


def test_logging_in_brings_matches_tables_and_invitations(client, match, alice):
    hosted, invitation = open_table(host="Robin"), open_table()
    invitation.invited.add(player("Robin"))
    log_in(client, "Alice")
    assert names_at(match) == ["north", "Alice"]
    assert fresh(match).revision == match.revision + 1
    assert (fresh(hosted).host, invitation.invited.get()) == (alice, alice)
    assert not User.objects.filter(is_guest=True).exists()


def test_an_account_never_gets_two_seats_at_one_table(client, alice):
    waiting = open_table("teatime", "Alice", seats=3)
    sit(client, waiting)
    playing, over = (start(names=("Alice", "Robin")) for _ in range(2))
    finishing.resign(over.code, alice)
    link = private_link(client)
    log_in(client, "Alice")
    assert names_at(waiting) == ["Alice"]
    assert names_at(over) == names_at(playing) == ["Alice", "Robin"]
    assert (fresh(playing).status, fresh(playing).leaver) == (Status.OVER, 1)
    assert Client().post(link).status_code == 404


def test_a_private_link_signs_in_only_by_a_post(client, match):
    link, browser = private_link(client), Client()
    assert browser.get(link)["Referrer-Policy"] == "strict-origin"
    assert browser.post(f"{link[:-2]}x/").status_code == 404
    assert browser.post(f"/accounts/guest/{10**30}/x/").status_code == 404
    assert logged_in_as(browser) is None
    browser.post(link)
    assert logged_in_as(browser) == "Robin"


@pytest.mark.parametrize("page", ["email", "password/change", "password/set", "reauthenticate"])
def test_a_guest_has_no_password_or_email_pages(client, match, page):
    for request in (client.get, client.post):
        assert request(f"/accounts/{page}/").url == "/accounts/signup/"


def test_only_guests_who_never_played_are_cleared_away(client, match):
    Client().post("/games/soluna/tables/", {"nickname": "Idle"})
    left, leaver = open_table("teatime", seats=3), Client()
    sit(leaver, left, "Gone")
    tables.leave(left.code, player("Gone"))
    clear_unused_guests(timezone.now() + timedelta(days=6))
    assert User.objects.count() == 4
    clear_unused_guests(timezone.now() + timedelta(days=8))
    assert {user.username for user in User.objects.all()} == {"north", "Robin"}
    assert set(Match.objects.all()) == {match, left}
