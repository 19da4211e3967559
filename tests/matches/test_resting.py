"""While only slow clocks run, the site writes its heartbeat seldom, and time still passes."""

import pytest
from django.utils import timezone

from boardgames.matches import due, timing
from boardgames.matches.models import Heartbeat
from boardgames.matches.pace import Pace
from boardgames.matches.storage import sitetime
from tests.playing import fresh, move, start


def beats_in(time, seconds):
    written = {Heartbeat.objects.get().at}
    for _ in range(0, seconds, 2):
        time.traveller.shift(2)
        due.beat(timezone.now())
        written.add(Heartbeat.objects.get().at)
    return len(written) - 1


@pytest.mark.parametrize("pace", [Pace(), Pace(days=1)])
def test_slow_clocks_cost_one_write_in_ten_minutes_and_lose_no_time(time, pace):
    start(pace=pace)
    assert beats_in(time, 28) == 1  # It says that it rests.
    assert 1 <= beats_in(time, 100) <= 4
    assert beats_in(time, 540) == 0
    assert beats_in(time, 100) == 1
    assert sitetime.now() == timezone.now().timestamp()


def test_a_live_clock_beats_each_time(time):
    start(pace=Pace(300, 5))
    assert beats_in(time, 10) == 5


def test_an_outage_during_a_rest_is_given_back(time):
    start(pace=Pace(days=1))
    beats_in(time, 20)
    before = timezone.now().timestamp()
    time.passes_with_the_site_down(hours=30)
    due.beat(timezone.now())
    assert sitetime.now() == before - sitetime.TIME_TO_RECONNECT


def test_a_slow_flag_falls_on_time(time):
    match = move(move(start(pace=Pace(days=1))))
    time.passes(days=1, seconds=-10)
    beats_in(time, 14)
    timing.drop_flags()
    assert fresh(match).ending == "time"


def test_another_process_does_not_take_a_rest_for_an_outage(time, monkeypatch):
    start(pace=Pace(days=1))
    beats_in(time, 500)
    monkeypatch.setattr(sitetime, "last", sitetime.LastBeat())
    assert sitetime.now() == timezone.now().timestamp()
