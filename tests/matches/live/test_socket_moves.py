"""Moves that have queued are stored with one commit."""

import pytest
from django.db import OperationalError, connection

from boardgames.matches import playing
from boardgames.matches.live.socket_moves import QueuedMove, SentMove, store
from boardgames.matches.scene import version_of
from boardgames.matches.storage.snapshots import position_of
from boardgames.realtime import broadcast
from games.position import Event
from tests.playing import fresh, legal_moves, move, start

pytestmark = pytest.mark.django_db(transaction=True)


def queued(match, text=None):
    seat = match.seated[match.to_move[0]]
    sent = SentMove(text or legal_moves(match, seat.number)[0], version_of(match, seat.number))
    return QueuedMove(match.code, seat.user, sent)


def stored(*moves):
    store(list(moves))
    return [one.stored.result(0) for one in moves]


def moves_in(*matches):
    return [match.events.exclude(seat=None).count() for match in matches]


@pytest.fixture
def matches():
    return start(), start(), start()


@pytest.fixture
def told(matches, monkeypatch):
    """Each topic that is told, and whether a transaction was still open."""
    heard = []
    monkeypatch.setattr(
        broadcast, "_send", lambda topic, _: heard.append((topic, connection.in_atomic_block))
    )
    return heard


def fail_on(monkeypatch, doomed, error):
    real = playing.publish

    def publish(match, *arguments, **more):
        scene = real(match, *arguments, **more)
        if match.code == doomed.code:
            raise error
        return scene

    monkeypatch.setattr(playing, "publish", publish)


def test_a_refused_or_repeated_move_leaves_the_others_to_count(matches, told):
    first, second, third = matches
    moves = queued(first), queued(second, "nonsense"), queued(first), queued(third)
    assert stored(*moves) == [True, False, False, True]
    assert moves_in(*matches) == [1, 0, 1]
    assert told == [(f"match.{first.code}", False), (f"match.{third.code}", False)]


def test_a_move_that_breaks_undoes_only_itself(matches, told, monkeypatch, caplog):
    fail_on(monkeypatch, matches[1], ValueError("a fault in the rules"))
    assert stored(*map(queued, matches)) == [True, False, True]
    assert moves_in(*matches) == [1, 0, 1]
    assert len(told) == 2
    assert "a fault in the rules" in caplog.text


def test_when_the_database_fails_no_move_is_accepted_or_shown(matches, told, monkeypatch):
    fail_on(monkeypatch, matches[1], OperationalError("database or disk is full"))
    assert stored(*map(queued, matches)) == [False, False, False]
    assert moves_in(*matches) == [0, 0, 0]
    assert told == []


def test_when_the_commit_fails_no_move_is_accepted_or_shown(matches, told, monkeypatch):
    def commit():
        raise OperationalError("disk I/O error")

    moves = list(map(queued, matches))
    with monkeypatch.context() as patched:
        patched.setattr(connection, "commit", commit)
        assert stored(*moves) == [False, False, False]
    assert moves_in(*matches) == [0, 0, 0]
    assert told == []


def all_but_over():
    match = start("teatime")
    while True:
        seat = match.to_move[0]
        text = legal_moves(match, seat)[0]
        if position_of(match).apply(Event(seat, text)).position.over:
            return match
        match = move(match, text)


def test_a_match_that_ends_among_other_moves_is_filed(matches):
    ending = all_but_over()
    assert stored(queued(ending), queued(matches[0])) == [True, True]
    assert (fresh(ending).status, fresh(ending).unfiled) == ("over", False)


def overfill(match):
    database = connection.connection
    database.execute("PRAGMA max_page_count = 1")  # It stops at the present size.
    try:
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO django_session VALUES ('k', zeroblob(50000000), '')")
    finally:
        database.execute("PRAGMA max_page_count = 1000000000")


@pytest.mark.sqlite_only
def test_a_disk_that_fills_during_an_ending_takes_back_the_moves_beside_it(matches, monkeypatch):
    moves = queued(matches[0]), queued(all_but_over())
    monkeypatch.setattr("boardgames.matches.filing._add_rows", overfill)
    assert stored(*moves) == [False, False]
    assert moves_in(matches[0]) == [0]


@pytest.mark.sqlite_only
def test_a_disk_that_fills_during_filing_takes_back_no_move(matches, monkeypatch):
    ending = all_but_over()
    monkeypatch.setattr("boardgames.history.ledger.entries_of", overfill)
    assert stored(queued(matches[0]), queued(ending)) == [True, True]
    assert moves_in(matches[0]) == [1]
    assert (fresh(ending).status, fresh(ending).unfiled) == ("over", True)
