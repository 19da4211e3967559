from datetime import timedelta

import pytest
from django.utils import timezone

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
