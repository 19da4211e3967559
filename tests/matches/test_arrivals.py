"""No flag falls ahead of a move that reached the site in time."""

import pytest

from boardgames.matches import playing, timing
from boardgames.matches.clock import FIRST_MOVE
from boardgames.matches.models import Status
from boardgames.matches.scene import version_of
from boardgames.matches.storage import arrivals
from boardgames.web.refusals import Outdated
from tests.matches.test_timing import timed
from tests.playing import fresh, legal_moves

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(time):
    match = timed("60+0")
    time.passes(FIRST_MOVE - 1)
    return match


def status_after_a_look(match):
    timing.drop_flags()
    return fresh(match).status


def test_a_move_that_waits_its_turn_counts(match, time):
    seat = match.seated[match.to_move[0]]
    with arrivals.waiting(match.code):
        time.passes(10)
        assert status_after_a_look(match) == Status.PLAYING
        text = legal_moves(match, seat.number)[0]
        playing.play(match.code, seat.user, text, version_of(match, seat.number), waited=10)
    assert fresh(match).moves_made[seat.number] == 1


def test_the_flag_falls_once_that_move_is_refused(match, time):
    with arrivals.waiting(match.code):
        time.passes(10)
        arrivals.share()
    arrivals.share()
    assert status_after_a_look(match) == Status.OVER


def test_a_move_that_came_too_late_holds_up_no_flag(match, time):
    time.passes(10)
    with arrivals.waiting(match.code):
        assert status_after_a_look(match) == Status.OVER


def test_a_worker_hears_of_a_move_that_waits_in_another_process(match, time, monkeypatch):
    with arrivals.waiting(match.code), monkeypatch.context() as in_the_worker:
        time.passes(10)
        arrivals.share()
        in_the_worker.setattr(arrivals, "_waiting", {})
        assert status_after_a_look(match) == Status.PLAYING


def test_a_late_move_gains_nothing_from_an_earlier_request_that_waits(match, time):
    seat = match.seated[match.to_move[0]]
    text, version = legal_moves(match, seat.number)[0], version_of(match, seat.number)
    with arrivals.waiting(match.code):
        time.passes(10)
        with pytest.raises(Outdated, match="Time ran out"):
            playing.play(match.code, seat.user, text, version)
    assert fresh(match).moves_made[seat.number] == 0
    assert status_after_a_look(match) == Status.OVER


def test_the_opponent_can_still_act_while_a_move_waits(match, time):
    with arrivals.waiting(match.code):
        time.passes(10)
        timing.give_time(match.code, match.seated[1 - match.to_move[0]].user, "")
    assert status_after_a_look(match) == Status.PLAYING
