"""Each check of the fault run passes a sound match, and finds the damage that it is for."""

import pytest
from django.db.models import F

from boardgames.history.models import Entry, Tally
from boardgames.matches import finishing
from boardgames.matches.changing import locked
from boardgames.matches.models import Event, Match
from boardgames.matches.pace import Pace
from boardgames.matches.storage import sitetime
from boardgames.ratings.models import Change, Rating
from boardgames.schedule import pools
from boardgames.tournaments.models import Table
from tests import playing
from tests.faults import checks, evening
from tests.tournaments import events

pytestmark = pytest.mark.django_db
TERMS = {"rated": True, "pace": Pace(15, 1)}


@pytest.fixture
def seen():
    match = playing.play_out(playing.start("teatime", **TERMS))
    moves = [
        {"code": code, "version": version, "move": move, "acknowledged": "socket"}
        for code, version, move in checks.stored_moves()
    ]
    seen = {"moves": moves, "pages": [[match.code, match.revision]], "outages": []}
    assert [problem for check in checks.CHECKS for problem in check(seen)] == []
    return seen


def last_move():
    return Event.objects.exclude(seat=None).last()


def store_again(row, **changes):
    vars(row).update(id=None, **changes)
    row.save()


def go_back_to_an_old_snapshot(seen):
    old = playing.start("teatime").snapshot
    Match.objects.filter(code=seen["pages"][0][0]).update(snapshot=old)


def let_a_flag_fall(seen):
    match = playing.start("teatime", **TERMS)
    for _ in range(6):
        match = playing.move(match)
    with locked(match.code) as match:
        assert finishing.end_if_overdue(match, sitetime.now() + 60)


DAMAGE = {
    "Lost": (checks.moves_are_stored_once, lambda seen: last_move().delete()),
    "not sent": (checks.moves_are_stored_once, lambda seen: store_again(last_move(), number=999)),
    "another state": (checks.matches_replay, go_back_to_an_old_snapshot),
    "does not replay": (checks.matches_replay, lambda seen: Event.objects.first().delete()),
    "rated 0 times": (checks.results_count_once, lambda seen: Change.objects.first().delete()),
    "filed 2 times": (
        checks.results_count_once,
        lambda seen: store_again(Entry.objects.filter(against=0).first()),
    ),
    "A Rating": (checks.results_count_once, lambda seen: Rating.objects.update(matches=2)),
    "A Tally": (checks.results_count_once, lambda seen: Tally.objects.update(wins=F("wins") + 1)),
    "ended early: time": (checks.nobody_lost_on_time, let_a_flag_fall),
    "outages of 900 s": (checks.nobody_lost_on_time, lambda seen: seen["outages"].append(900)),
    "shows revision": (checks.pages_caught_up, lambda seen: Match.objects.update(revision=999)),
}


@pytest.mark.parametrize("complaint", DAMAGE)
def test_a_check_finds_its_damage(seen, complaint):
    check, damage = DAMAGE[complaint]
    damage(seen)
    assert complaint in "\n".join(check(seen))


def test_a_tournament_that_lost_a_table_is_found(monkeypatch):
    monkeypatch.setattr(pools.quick, "submit", events.here_and_now)
    event = events.Event(5, boards="real", **evening.TERMS).start()
    for _ in range(evening.ROUNDS):
        event.settle("2,1")
    assert list(checks.rounds_are_paired_once({})) == []
    Table.objects.last().delete()
    assert "lost or gained" in " ".join(checks.rounds_are_paired_once({}))
