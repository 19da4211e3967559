"""An injected clock. Time passes either with the site up and its heart beating, or with it down."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db.models import F

from boardgames.matches import timing
from boardgames.matches.models import Heartbeat
from boardgames.matches.storage import sitetime


class Time:
    def __init__(self, traveller):
        self.traveller = traveller
        sitetime.beat()

    def passes(self, seconds=0, **more):
        """The site is up all the while, but no worker runs."""
        span = timedelta(seconds=seconds, **more)
        self.traveller.shift(span)
        Heartbeat.objects.update(at=F("at") + span.total_seconds())
        sitetime.beat()

    def passes_with_the_site_down(self, seconds=0, **more):
        self.traveller.shift(timedelta(seconds=seconds, **more))

    def passes_with_the_worker(self, seconds=0, **more):
        self.passes(seconds, **more)
        timing.drop_flags()


@pytest.fixture
def time(db):
    with time_machine.travel(datetime(2030, 3, 29, 12, tzinfo=UTC), tick=False) as traveller:
        yield Time(traveller)
