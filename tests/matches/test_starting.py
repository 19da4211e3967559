"""One way into a match, and one rule for who may act in it."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from boardgames.accounts.models import FOR_GOOD, User
from boardgames.bots import practice
from boardgames.lobby import challenges, pairing, rematches, seeking, tables
from boardgames.lobby.models import Seek
from boardgames.matches import finishing, starting, timing
from boardgames.matches.live import socket_moves
from boardgames.matches.models import Match, Origin
from boardgames.matches.pace import Pace
from boardgames.matches.scene import version_of
from boardgames.matches.starting import Rights, Terms
from boardgames.web.refusals import Refusal
from games.registry import get_game
from tests.playing import (
    HTMX,
    at_once,
    client_of,
    fresh,
    legal_moves,
    move,
    open_table,
    player,
    start,
)

pytestmark = pytest.mark.django_db


def code_of(action, *arguments, **named):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **named)
    return refused.value.code


def seated(**named):
    players = {0: player("north"), 1: player("south")}
    terms = Terms(pace=Pace(300, 5), listed=False)
    return starting.start(get_game("soluna"), players, terms, origin=Origin.PAIRING, **named)


def over():
    match = move(start())
    finishing.resign(match.code, player("south"))
    return fresh(match)


def test_each_way_in_stores_its_origin():
    game, north, south, ended = get_game("soluna"), player("north"), player("south"), over()
    matches = {
        "table": open_table(),
        "link": open_table(listed=False),
        "challenge": challenges.challenge(game, north, south, Terms()),
        "rematch": Match.objects.get(code=rematches.ask(ended.code, north).code),
        "pairing": tables.start_between(game, [north, south], Terms()),
        "position": practice.try_again(practice.opening_of(ended, 1), north, 1),
    }
    assert [fresh(match).origin for match in matches.values()] == list(matches)


@pytest.mark.parametrize("opener", [0, 1])
def test_the_chosen_seat_opens(opener):
    assert [seated(opener=opener).to_move for _ in range(8)] == [[opener]] * 8


def test_players_may_do_only_what_their_match_allows():
    match = seated(rights=Rights(may_cancel=False, may_give_time=False, may_rematch=False))
    north = player("north")
    assert code_of(finishing.vote_to_cancel, match.code, north, agree=True) == "no_cancelling"
    assert code_of(timing.give_time, match.code, north, "") == "no_giving_time"
    assert 'id="offers"' not in client_of(north).get(match.get_absolute_url()).text
    finishing.resign(match.code, north)
    assert code_of(rematches.ask, match.code, north) == "no_rematch"
    assert 'id="rematch"' not in client_of(north).get(match.get_absolute_url()).text


def by_call(match, user, text, version):
    try:
        return bool(move(match, text))
    except Refusal:
        return False


def by_post(match, user, text, version):
    fields = {"move": text, "version": version}
    return (
        client_of(user).post(f"/matches/{match.code}/move/", fields, headers=HTMX).status_code
        == 200
    )


def by_socket(match, user, text, version):
    queued = socket_moves.QueuedMove(match.code, user, socket_moves.SentMove(text, version))
    socket_moves.store([queued])
    return queued.stored.result()


@pytest.mark.parametrize("way", [by_call, by_post, by_socket])
@pytest.mark.parametrize(
    ("standing", "counts"),
    [
        ({"banned_until": FOR_GOOD}, False),
        ({"is_active": False}, False),
        ({"must_rename": True}, True),
        ({"barred_until": FOR_GOOD}, True),
    ],
)
def test_a_move_is_judged_by_its_players_present_standing(way, standing, counts):
    match = start()
    seat = match.seated[match.to_move[0]]
    User.objects.filter(pk=seat.user_id).update(**standing)
    text, version = legal_moves(match, seat.number)[0], version_of(match, seat.number)
    assert way(match, seat.user, text, version) == counts
    assert sum(fresh(match).moves_made) == counts


def test_a_player_who_was_banned_since_they_were_read_gets_no_seat():
    table, south = open_table(), player("south")
    User.objects.filter(pk=south.pk).update(banned_until=FOR_GOOD)
    assert code_of(tables.join, table.code, south) == "barred"
    assert code_of(tables.open_table, table.game, south, Terms()) == "barred"


def test_the_limit_on_matches_holds_on_every_way_in(monkeypatch):
    game, north, ended = get_game("soluna"), player("north"), over()
    seeks = [seeking.enter(game, user, Pace(300, 5)) for user in (north, player("west"))]
    start()
    monkeypatch.setattr(starting, "MAX_MATCHES_IN_PLAY", 1)
    challenge = challenges.challenge(game, player("east"), north, Terms())
    ways = [
        partial(open_table),
        partial(tables.join, open_table(host="zenith").code, north),
        partial(tables.join, challenge.code, north),
        partial(rematches.ask, ended.code, north),
        partial(seeking.enter, game, north, Pace(300, 5)),
        partial(practice.try_again, practice.opening_of(ended, 1), north, 1),
    ]
    assert [code_of(way) for way in ways] == ["too_many_matches"] * len(ways)
    Seek.objects.update(seen_at=timezone.now() + timedelta(seconds=1))
    pairing.pair_up(timezone.now())
    assert list(Seek.objects.values_list("pk", "match")) == [(seeks[1].pk, None)]


def test_one_who_waits_at_enough_tables_can_still_start_a_match(monkeypatch):
    monkeypatch.setattr(starting, "MAX_OPEN_TABLES", 1)
    open_table()
    for_three, for_two = open_table("teatime", "south", seats=3), open_table(host="east")
    assert code_of(tables.join, for_three.code, player("north")) == "too_many_tables"
    assert tables.join(for_two.code, player("north")).started


@pytest.mark.django_db(transaction=True)
def test_seats_taken_at_once_do_not_pass_the_limit(monkeypatch):
    codes, north = (
        [open_table(host=name).code for name in ("south", "east", "west")],
        player("north"),
    )
    monkeypatch.setattr(starting, "MAX_MATCHES_IN_PLAY", 1)
    at_once(*(partial(tables.join, code, north) for code in codes))
    assert north.seats.count() == 1
