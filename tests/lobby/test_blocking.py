import pytest
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import Block, User
from boardgames.lobby import blocking, challenges, following, listing, people, tables
from boardgames.lobby.models import Follow
from boardgames.lobby.pages import consumers
from boardgames.matches import finishing
from boardgames.matches.models import Match, Presence, Status
from boardgames.notifications.notifying import may_reach
from games.registry import get_game
from tests.lobby.test_pairing import pairs, seek, wait
from tests.playing import client_of, fresh, open_table, player, start

pytestmark = pytest.mark.django_db
BOTH_WAYS = pytest.mark.parametrize(("one", "other"), [("north", "south"), ("south", "north")])


def block(blocker="north", blocked="south"):
    blocking.block(player(blocker), player(blocked))


def refused(name, path, **fields):
    """Only north, who makes the blocks here, may learn of one."""
    answer = client_of(name).post(path, fields)
    assert ("You have blocked" in answer.text) == (name == "north")
    assert name == "north" or "block" not in answer.text.split("<main")[1].lower()
    return answer.status_code in {403, 422}


def test_a_player_blocks_from_a_profile_and_unblocks_from_their_list():
    north = client_of("north")
    profile = north.get(player("south").get_absolute_url()).text
    assert "/players/south/block/" in profile
    assert "/report/?player=south" in profile
    assert north.post("/players/SOUTH/block/", {"next": "//example.org/"}).url == "/players/south/"
    assert "/players/south/unblock/" in north.get("/blocks/").text
    assert "/unblock/" not in client_of("south").get("/players/north/").text
    assert north.post("/players/south/unblock/", {"next": "/blocks/"}).url == "/blocks/"
    assert not Block.objects.exists()


def test_blocks_have_a_limit_and_nobody_blocks_themselves(monkeypatch):
    monkeypatch.setattr(blocking, "MAX_BLOCKED", 1)
    block()
    block()
    assert client_of("north").post(f"/players/{player('east')}/block/").status_code == 429
    assert client_of("east").post("/players/east/block/").status_code == 422


@BOTH_WAYS
def test_a_block_stops_challenges_rematches_follows_and_notices(one, other):
    match = start()
    following.follow(player(one), player(other))
    block()
    assert fresh(match).status == Status.PLAYING
    finishing.resign(match.code, player(one))
    assert refused(one, "/games/soluna/tables/", opponent=other)
    assert refused(one, f"/matches/{match.code}/rematch/")
    assert refused(one, f"/players/{other}/follow/")
    assert (Match.objects.count(), Follow.objects.count()) == (1, 0)
    assert not may_reach(player(one).pk, player(other).pk)
    assert may_reach(player(one).pk, player("east").pk)


def test_a_third_player_cannot_bring_the_two_together_in_a_rematch():
    match = start("teatime", seats=3)
    finishing.resign(match.code, player("east"))
    block()
    assert refused("east", f"/matches/{match.code}/rematch/")


@BOTH_WAYS
def test_a_table_where_one_sits_is_hidden_and_closed_to_the_other(one, other):
    match = open_table("teatime", "east", seats=3)
    tables.join(match.code, player(one))
    block()
    feed = consumers._rows({"en"})["en"]
    assert match.code not in listing.rows_for(player(other).pk, feed)
    assert match.code in listing.rows_for(player("west").pk, feed)
    assert match.code not in client_of(other).get("/").text
    assert refused(other, f"/matches/{match.code}/join/")


def test_blocking_ends_a_challenge_and_parts_the_two_at_waiting_tables():
    game = get_game("soluna")
    challenge = challenges.challenge(game, player("south"), player("north"), tables.Terms())
    own, theirs = (open_table("teatime", host, seats=3) for host in ("north", "south"))
    tables.join(own.code, player("south"))
    tables.join(theirs.code, player("north"))
    block()
    assert fresh(challenge).status == Status.CANCELLED
    assert not player("north").notifications.exists()
    assert [seat.name for seat in fresh(own).seated] == ["north"]
    assert [seat.name for seat in fresh(theirs).seated] == ["south"]


def test_the_two_are_not_paired_with_each_other(time):
    block()
    wait(time, 1, seek("north", 1500), seek("south", 1500), seek("east", 1550))
    assert pairs() == [{"north", "east"}]


@BOTH_WAYS
def test_neither_sees_the_other_online(time, one, other):
    for name in (other, "east"):
        Presence.objects.create(user=player(name), until=timezone.now().replace(year=2031))
    block()
    assert [person.player.username for person in people.online(player(one).pk, 9)] == ["east"]


def test_a_guest_who_logs_in_keeps_their_blocks_and_sheds_none():
    guest = User.objects.create_user("wanderer", is_guest=True)
    block("north", "wanderer")
    block("south", "wanderer")
    block("wanderer", "east")
    following.follow(player("south"), player("north"))
    guests.merge(guest, player("south"))
    blocks = set(Block.objects.values_list("blocker__username", "blocked__username"))
    assert blocks == {("north", "south"), ("south", "east")}
    assert not Follow.objects.exists()
