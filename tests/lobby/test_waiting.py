"""From an invitation to the first move: what the lobby, the table and the bell say."""

import pytest

from boardgames.accounts import guests
from boardgames.accounts.models import Policy, User
from boardgames.lobby import challenges, rematches, tables
from boardgames.matches import finishing
from boardgames.matches.models import Match
from boardgames.matches.pace import Pace
from tests.notifications.telling import challenge, unread
from tests.playing import HTMX, client_of, move, player, start

pytestmark = pytest.mark.django_db


def test_invite_takes_a_visitor_to_a_link_only_table_in_one_post(client):
    page = client.post("/games/soluna/tables/", {"invite": "1"}, follow=True).text
    match = Match.objects.get()
    assert match.host.is_guest
    assert not match.listed
    for part in ("invitation", "to-lesson", "rules-link"):
        assert f'id="{part}"' in page


def test_invite_leads_to_the_login_where_guests_are_off(client):
    Policy(guests_allowed=False).save()
    assert client.post("/games/soluna/tables/", {"invite": "1"}).url.startswith("/accounts/login/")


def test_the_lobby_refreshes_each_of_its_lists():
    lists = client_of("north").get("/", headers=HTMX).text
    for part in ("own-list", "open-tables", "company"):
        assert f'id="{part}"' in lists


def test_own_matches_name_the_invitee_and_the_time_left():
    challenge(guest="east")
    start(pace=Pace(days=3))
    page = client_of("north").get("/").text.replace("\N{NO-BREAK SPACE}", " ")
    assert "Waiting for east." in page
    assert page.count("Time left: 3 days") + page.count("Time left: 2 days, 23 hours") == 1


def test_a_rematch_is_called_one_and_keeps_its_seat():
    match = start()
    finishing.resign(match.code, player("south"))
    path = f"/matches/{rematches.ask(match.code, player('north')).code}/"
    assert "north offers you a rematch of Soluna" in client_of("south").get("/notifications/").text
    assert "north offers you a rematch." in client_of("south").get(path).text
    hosts = client_of("north").get(path).text
    assert "Invited" in hosts
    for part in ("Free seat", 'id="invitation"', 'id="qr"'):
        assert part not in hosts


def test_whoever_waited_for_a_live_match_is_told_of_its_start_until_they_move():
    start()
    match = start(pace=Pace(180, 2))
    assert (unread(player("north")), unread(player("south"))) == (["started"], [])
    move(move(match))
    assert unread(player("north")) == []


def test_a_challenger_is_told_of_either_answer():
    tables.join(challenge().code, player("south"))
    challenges.decline(challenge(guest="east").code, player("east"))
    page = client_of("north").get("/notifications/").text
    assert "Your match of Soluna against south has started." in page
    assert "east declined to play Soluna." in page


@pytest.mark.parametrize(
    ("guest", "account", "status"),
    [
        ("north", "south", "cancelled"),
        ("south", "north", "cancelled"),
        ("south", "east", "waiting"),
    ],
)
def test_a_challenge_ends_if_its_two_players_turn_out_to_be_one(guest, account, status):
    match = challenge()
    User.objects.filter(username=guest).update(is_guest=True)
    guests.merge(player(guest), player(account))
    assert Match.objects.get(pk=match.pk).status == status
