from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from boardgames.schedule import jobs
from boardgames.schedule.models import Chore
from tests.playing import at_once

HOUR = timedelta(hours=1)


@pytest.fixture
def calls(monkeypatch):
    calls = []
    monkeypatch.setattr(jobs, "chores", {"sweep": (HOUR, calls.append)})
    return calls


@pytest.mark.django_db(transaction=True)
def test_of_several_workers_one_does_a_chore_once_a_period(calls):
    now = timezone.now()
    for moment in (now, now + HOUR / 2, now + HOUR):
        at_once(*[lambda moment=moment: jobs.do_chores(moment)] * 3)
    assert calls == [now, now + HOUR]


@pytest.mark.django_db
def test_a_claim_that_is_not_dealt_with_falls_due_again():
    now = timezone.now()
    chore = Chore.objects.create(name="sweep", due_at=now)
    claims = [
        list(jobs.claim(Chore.objects.all(), moment, HOUR))
        for moment in (now, now + HOUR / 2, now + HOUR)
    ]
    assert claims == [[chore], [], [chore]]


def run_the_lane(now):
    jobs.allow_for_a_clock_set_back(now)
    jobs.do_chores(now)


@pytest.mark.django_db
@pytest.mark.parametrize("restarted", [False, True])
def test_chores_go_on_when_a_clock_that_ran_ahead_is_put_right(calls, monkeypatch, restarted):
    now = timezone.now()
    ahead = now + timedelta(days=400)
    run_the_lane(ahead)
    if restarted:
        monkeypatch.setattr(jobs, "_latest_look", None)
    for moment in (now, now + HOUR / 2, now + HOUR):
        run_the_lane(moment)
    assert calls == [ahead, now, now + HOUR]


@pytest.mark.django_db
def test_a_restart_brings_forward_no_chore_that_is_rightly_waiting(calls, monkeypatch):
    now = timezone.now()
    run_the_lane(now)
    monkeypatch.setattr(jobs, "_latest_look", None)
    run_the_lane(now)
    assert calls == [now]


def test_every_column_of_due_times_states_its_longest_wait():
    autodiscover_modules("due")
    columns = {
        (model, field.name)
        for model in apps.get_models()
        for field in model._meta.fields
        if field.name.endswith("due_at") and model is not Chore
    }
    assert columns - jobs._longest_waits.keys() == set(), "Call jobs.waits_at_most in its due.py."
