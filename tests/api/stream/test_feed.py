"""What a stream tells, and when it ends."""

import asyncio
import time
from datetime import timedelta
from unittest.mock import Mock, patch

import pytest
from django.db import OperationalError
from django.utils import timezone

from boardgames.accounts.models import Policy
from boardgames.api.stream import checking, feed, reading, room
from boardgames.lobby import challenges, rematches, tables
from boardgames.matches import annulling, finishing, presence, starting
from boardgames.matches.models import Origin
from boardgames.matches.starting import Rights, Terms
from boardgames.realtime import broadcast
from boardgames.tokens import issuing
from boardgames.web.refusals import TooMany
from games.registry import get_game
from tests.playing import fresh, move, open_table, play_out, player, start

SOLUNA = get_game("soluna")
one_database = pytest.mark.one_database


def challenge(host, opponent, **terms):
    return challenges.challenge(SOLUNA, player(host), player(opponent), Terms(**terms))


def in_an_event(*, admits_bots):
    players = {0: player("north"), 1: player("south")}
    rights = Rights(event_admits_bots=admits_bots)
    return fresh(starting.start(SOLUNA, players, Terms(), origin=Origin.TOURNAMENT, rights=rights))


def assert_nothing_more(stream):
    """A new table's line would come after any other."""
    table = open_table(host=stream.player.username)
    assert stream.news() == ("match", table.code, "waiting")


def test_it_opens_with_everything_that_awaits_its_player(stream_of, monkeypatch):
    monkeypatch.setattr(feed, "_READ_AT_A_TIME", 2)
    finishing.resign(start().code, player("north"))
    challenges.decline(challenge("east", "north").code, player("north"))
    start(names=("east", "west"))
    invited, playing, waiting = challenge("south", "north"), move(start()), open_table()
    lines = stream_of("north", opened=False).opening()
    assert [(line["type"], line["match"]["id"], line["match"]["seat"]) for line in lines] == [
        ("challenge", invited.code, None),
        ("match", playing.code, 0),
        ("match", waiting.code, 0),
    ]


@one_database
def test_each_change_is_a_line_and_a_move_takes_no_query(stream_of):
    match = start()
    stream = stream_of("south")
    with patch.object(reading, "_run", side_effect=AssertionError):
        over = play_out(match)
        told = [stream.next()["match"]]
        while told[-1]["status"] != "over":
            told.append(stream.next()["match"])
    first = match.revision + 1
    assert [each["revision"] for each in told] == [*range(first, first + sum(over.moves_made))]
    assert all(bool(each["legal"]) == (each["to_move"] == [1]) for each in told)
    assert told[-1]["winners"] == list(over.outcome.winners)


@one_database
def test_a_challenge_is_followed_through_its_match_rematch_and_annulment(stream_of):
    stream = stream_of("south")
    code = challenge("north", "south").code
    assert stream.news() == ("challenge", code, "waiting")
    tables.join(code, stream.player)
    assert stream.news() == ("match", code, "playing")
    finishing.resign(code, player("north"))
    assert stream.news() == ("match", code, "over")
    rematch = rematches.ask(code, player("north")).code
    assert stream.news() == ("challenge", rematch, "waiting")
    annulling.set_annulled(code, True)
    assert stream.news() == ("match", code, "over")


@one_database
@pytest.mark.parametrize(("end", "by"), [(tables.leave, "north"), (challenges.decline, "south")])
def test_both_see_a_challenge_withdrawn_or_declined(stream_of, end, by):
    code = challenge("north", "south").code
    streams = stream_of("north"), stream_of("south")
    end(code, player(by))
    assert {stream.news() for stream in streams} == {("match", code, "cancelled")}


@one_database
def test_a_table_is_followed_only_while_its_player_sits_there(stream_of):
    stream, code = stream_of("south"), open_table("teatime", seats=4).code
    for _ in range(2):
        tables.join(code, stream.player)
        assert stream.next()["match"]["seat"] == 1
        tables.leave(code, stream.player)
        assert stream.next()["match"]["seat"] is None
    tables.join(code, player("east"))
    assert_nothing_more(stream)
    assert broadcast.match_topic(code) not in feed.hub.listeners


@one_database
def test_nothing_is_told_of_a_match_that_is_closed_to_programs(stream_of):
    before = start(rated=True), in_an_event(admits_bots=False)
    stream = stream_of("north", opened=False)
    assert stream.opening() == []
    for match in (*before, start(rated=True), in_an_event(admits_bots=False)):
        move(match)
    tables.leave(challenge("east", "north", rated=True).code, player("east"))
    admitted = in_an_event(admits_bots=True)
    assert stream.news() == ("match", admitted.code, "playing")
    assert_nothing_more(stream)


@one_database
def test_a_match_that_is_over_before_its_topic_is_joined_is_still_told(stream_of):
    stream = stream_of("north")
    match = move(in_an_event(admits_bots=True))
    finishing.resign(match.code, player("south"))
    assert stream.news() == ("match", match.code, "over")
    assert_nothing_more(stream)


@one_database
def test_moves_on_either_side_of_a_reading_are_told_once_and_in_order(stream_of, monkeypatch):
    match, read = start(), reading.matches

    def amid_moves(*arguments):
        move(move(fresh(match)))
        found = read(*arguments)
        move(fresh(match))
        return found

    monkeypatch.setattr(reading, "matches", amid_moves)
    stream = stream_of("north", opened=False)
    told = [line["match"]["revision"] - match.revision for line in stream.opening()]
    assert told == [1, 2, 3]


@one_database
def test_a_notice_that_comes_late_is_not_told(stream_of):
    match = start()
    stream = stream_of("north")
    with patch.object(broadcast, "_send") as held_back:
        match = move(match)
    match = move(match)
    for call in held_back.call_args_list:
        broadcast._send(*call.args)
    assert stream.next()["match"]["revision"] == match.revision
    assert_nothing_more(stream)


@one_database
def test_changes_whose_notices_were_lost_are_found(stream_of, monkeypatch):
    monkeypatch.setattr(checking, "EVERY_SECONDS", 0.05)
    match = start()
    stream = stream_of("north")
    monkeypatch.setattr(broadcast, "_send", Mock())
    revision = move(match).revision
    assert stream.next()["match"]["revision"] == revision
    finishing.resign(match.code, player("south"))
    assert stream.news() == ("match", match.code, "over")
    assert_nothing_more(stream)
    revoke(stream)
    assert stream.ending() == "token_ended"


@one_database
def test_empty_lines_keep_coming(stream_of, monkeypatch):
    monkeypatch.setattr(feed, "KEEP_ALIVE_SECONDS", 0.05)
    began, stream = time.monotonic(), stream_of("north")
    assert [stream.next() for _ in range(3)] == [{}] * 3
    assert time.monotonic() - began >= 0.15


def revoke(stream):
    issuing.end(stream.player.tokens.filter(pk=stream.token.pk))


def ban(stream):
    stream.player.banned_until = timezone.now() + timedelta(days=1)
    stream.player.save(update_fields=["banned_until"])


def deactivate(stream):
    stream.player.is_active = False
    stream.player.save(update_fields=["is_active"])


def switch_off(stream):
    policy = Policy.current()
    policy.api_allowed = False
    policy.save()


CLOSED = {"account_closed", "token_ended"}


@one_database
@pytest.mark.parametrize("opened", [True, False], ids=["open", "opening"])
@pytest.mark.parametrize(
    ("cause", "codes"),
    [(revoke, {"token_ended"}), (ban, CLOSED), (deactivate, CLOSED), (switch_off, {"api_off"})],
)
def test_it_ends_with_its_right_to_be_open(stream_of, cause, codes, opened):
    start()
    stream = stream_of("north", opened=opened)
    cause(stream)
    assert stream.ending() in codes


@one_database
def test_it_outlives_another_token_and_a_mute(stream_of):
    stream = stream_of("north")
    revoke(stream_of("north"))
    stream.player.muted_until = timezone.now() + timedelta(days=1)
    stream.player.save(update_fields=["muted_until"])
    assert_nothing_more(stream)


@one_database
@pytest.mark.parametrize("read", ["standings", "matches"])
def test_it_ends_if_the_database_fails(stream_of, read):
    start()
    with patch.object(reading, read, side_effect=OperationalError):
        assert stream_of("north", opened=False).ending() == "interrupted"


@one_database
def test_a_reader_that_falls_behind_is_dropped_and_its_neighbour_is_not(stream_of, monkeypatch):
    match = start()
    slow, quick = stream_of("north"), stream_of("north")
    monkeypatch.setattr(feed, "MOST_UNSENT_BYTES", 5000)
    told = 0
    while told <= 5000:
        match = move(match)
        told += len(quick.run(quick._chunk()))
    slow.run(asyncio.sleep(0))
    assert slow.ending() == "fell_behind"
    assert_nothing_more(quick)


@one_database
@pytest.mark.parametrize("limit", ["MOST_FOR_A_PLAYER", "MOST_IN_A_PROCESS"])
def test_streams_are_limited_even_when_they_open_together(stream_of, monkeypatch, limit):
    monkeypatch.setattr(room, limit, 1)
    late, first = stream_of("north", opened=False), stream_of("north")
    assert late.ending() == "too_many_streams"
    with pytest.raises(TooMany):
        stream_of("north")
    first.close()
    assert_nothing_more(stream_of("north"))


def test_only_a_token_that_can_play_stands_for_its_player(stream_of):
    match = start()
    playing, watching = stream_of("north"), stream_of("south", read_only=True)
    later = start()
    for stream in (playing, watching):
        assert stream.news() == ("match", later.code, "playing")
        assert_nothing_more(stream)
    presence.register.store(timezone.now())
    assert {visit.user for visit in presence.since()} == {playing.player}
    assert not presence.in_person(timezone.now())
    for each in (match, later):
        assert presence.connected_seats([each.code]) == {each.code: [0]}
        assert [seat.shown for seat in fresh(each).seated] == [True, False]
