from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.lobby import following, people
from boardgames.lobby.models import Follow
from boardgames.matches.models import Presence
from boardgames.matches.pace import Pace
from tests.playing import client_of, move, open_table, player, start

pytestmark = pytest.mark.django_db


def visit(name, seconds=30):
    until = timezone.now() + timedelta(seconds=seconds)
    Presence.objects.create(user=player(name), place="lobby", until=until)


def test_friends_come_first_among_those_online():
    for name in ("north", "east", "west", "west"):
        visit(name)
    visit("south", seconds=-1)
    client = client_of("north")
    for name in ("WEST", "west", "south"):
        assert client.post(f"/players/{name}/follow/").status_code == 302
    assert [p.player.username for p in people.online(player("north").pk, 9)] == ["west", "east"]
    page = client.get("/online/").text
    assert page.index(">west<") < page.index(">south<") < page.index(">east<")
    client.post("/players/west/unfollow/")
    assert Follow.objects.get().followed == player("south")


def test_following_has_limits(monkeypatch):
    monkeypatch.setattr(following, "MAX_FOLLOWED", 1)
    client, names = client_of("north"), [player(n).username for n in ("north", "south", "east")]
    statuses = [client.post(f"/players/{name}/follow/").status_code for name in [*names, "nobody"]]
    assert statuses == [422, 302, 429, 404]


def test_a_guest_who_logs_in_keeps_their_friends():
    guest = User.objects.create_user("wanderer", is_guest=True)
    north, south = player("north"), player("south")
    for follower, followed in [(guest, south), (guest, north), (south, guest)]:
        following.follow(follower, followed)
    guests.merge(guest, north)
    guest.delete()
    assert {(f.follower, f.followed) for f in Follow.objects.all()} == {
        (north, south),
        (south, north),
    }


@pytest.mark.parametrize("path", ["/", "/online/"])
def test_only_public_matches_are_offered_for_watching(client, path):
    public, by_link = start(), start(listed=False)
    page = client.get(path).text
    assert public.code in page
    assert by_link.code not in page


def awaiting(seat, days):
    match = start(pace=Pace(days=days))
    return match if seat in match.to_move else move(match)


def test_next_match_leads_to_the_soonest_deadline_and_then_to_the_lobby():
    client = client_of("north")
    awaiting(seat=1, days=1)
    assert "It is not your turn in any other match." in client.get("/next/", follow=True).text
    later, sooner = awaiting(seat=0, days=5), awaiting(seat=0, days=2)
    assert client.get("/next/?after=%00").url == sooner.get_absolute_url()
    assert client.get(f"/next/?after={sooner.code}").url == later.get_absolute_url()


def crowd(names):
    for name in names:
        visit(name)
        following.follow(player("north"), player(name))
        open_table(host=name)
        start(names=("north", name))
        start(names=("south", name))
        path = client_of(name).post("/games/soluna/tables/", {"opponent": "north"}).url
        client_of(name).post("/games/soluna/tables/", {"opponent": "north"})
        client_of("north").post(f"{path}decline/")


def lobby_queries():
    client = client_of("north")
    client.get("/")
    with CaptureQueriesContext(connection) as queries:
        client.get("/")
    return [query["sql"] for query in queries if "accounts_policy" not in query["sql"]]


def test_the_lobby_makes_as_many_queries_however_much_goes_on():
    crowd(["east"])
    few = len(lobby_queries())
    crowd(["west", "zenith", "nadir"])
    assert len(lobby_queries()) == few


@pytest.mark.sqlite_only
def test_no_query_of_the_lobby_scans_a_table():
    crowd(["east"])
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall() for sql in lobby_queries()]
    steps = [step[-1] for plan in plans for step in plan]
    assert steps
    # A window function scans the rows that its own subquery has found.
    scans = [step for step in steps if step.startswith("SCAN")]
    assert [scan for scan in scans if not scan.startswith("SCAN (subquery")] == []
