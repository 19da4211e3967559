"""The machine's clock is set back or forward, and players' clocks run on as they were."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from boardgames.chat import talking
from boardgames.matches import due, timing
from boardgames.matches.models import Status
from boardgames.matches.pace import Pace
from boardgames.matches.storage import sitetime
from boardgames.web.refusals import TooMany
from tests.matches.test_resting import beats_in
from tests.matches.test_timing import under_way
from tests.playing import fresh, move, player, start

HOUR, FAR = timedelta(hours=1), timedelta(days=400)
STEPS = {"back": [-HOUR], "a little back": [timedelta(seconds=-8)], "there and back": [FAR, -FAR]}


def step(time, *steps):
    for span in steps:
        time.traveller.shift(span)
        due.beat(timezone.now())
        timing.drop_flags()


@pytest.mark.parametrize("steps", STEPS.values(), ids=STEPS)
def test_a_flag_falls_when_it_would_have(time, steps):
    match = under_way("30+0")
    time.passes(10)
    step(time, *steps)
    given = sitetime.TIME_TO_RECONNECT if FAR in steps else 0
    time.passes_with_the_worker(20 + given)
    assert fresh(match).status == Status.PLAYING
    time.passes_with_the_worker(2)
    assert fresh(match).ending == "time"


def test_a_clock_that_was_set_back_while_the_site_was_stopped_adds_no_time(time, monkeypatch):
    match = under_way("30+0")
    time.passes(10)
    time.traveller.shift(-HOUR)
    monkeypatch.setattr(sitetime, "last", sitetime.LastBeat())
    assert move(match).time_left[match.first] == 20


@pytest.mark.parametrize("pace", [Pace(300, 5), Pace(days=1)])
@pytest.mark.parametrize("back", [HOUR, timedelta(seconds=20)])
def test_two_processes_allow_for_one_step_once(time, monkeypatch, pace, back):
    start(pace=pace)
    processes = [sitetime.LastBeat(), sitetime.LastBeat()]

    def pulse(seconds):
        time.traveller.shift(seconds)
        for process in processes:
            monkeypatch.setattr(sitetime, "last", process)
            due.beat(timezone.now())

    pulse(0)
    for _ in range(12):
        pulse(2)
    before = timezone.now().timestamp()
    pulse(-back)
    for _ in range(15):
        pulse(2)
    for process in processes:
        monkeypatch.setattr(sitetime, "last", process)
        assert sitetime.now() == before + 30


def test_a_move_that_arrived_just_before_the_step_is_not_an_hour_late(time):
    arrived, before = timezone.now(), sitetime.now()
    time.traveller.shift(-HOUR)
    assert sitetime.at(arrived) == before


def test_downtime_is_kept_when_the_beat_that_found_it_is_rolled_back(time):
    start(pace=Pace(days=1))
    beats_in(time, 20)
    time.passes_with_the_site_down(hours=5)
    with suppress(ZeroDivisionError), transaction.atomic():
        before = sitetime.now()
        raise ZeroDivisionError
    beats_in(time, 10)
    assert sitetime.now() == before + 10


def test_what_was_said_before_the_clock_was_set_back_uses_up_no_limit(time):
    match = start()
    for _ in range(2):
        for _ in range(talking.MAX_A_BURST):
            talking.say(match.code, player("north"), "hi")
        with pytest.raises(TooMany):
            talking.say(match.code, player("north"), "hi")
        step(time, -HOUR)
