from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.lobby import due, tables
from boardgames.matches.models import Match, Presence, Status
from boardgames.matches.pace import Pace
from tests.playing import fresh, open_table, player, start

LIVE = Pace(180, 2)


def status_after(time, match, **span):
    time.passes(**span)
    due.cancel_forsaken_tables(timezone.now())
    return fresh(match).status


@pytest.mark.parametrize(
    ("terms", "span"),
    [
        ({"pace": LIVE}, {"minutes": 2}),
        ({"pace": LIVE, "listed": False}, {"days": 1}),
        ({"pace": Pace(days=3)}, {"days": 14}),
        ({}, {"days": 14}),
    ],
)
def test_a_table_waits_a_stated_time_for_its_host(time, terms, span):
    match = open_table(**terms)
    assert status_after(time, match, **span) == Status.WAITING
    assert status_after(time, match, seconds=1) == Status.CANCELLED


@pytest.mark.parametrize(
    ("place", "status"),
    [(None, Status.WAITING), ("lobby", Status.WAITING), ("elsewhere", Status.CANCELLED)],
)
def test_a_live_table_stays_while_its_host_would_see_it_start(time, place, status):
    match = open_table(pace=LIVE)
    until = timezone.now() + timedelta(hours=1)
    Presence.objects.create(user=match.host, place=place or match.code, until=until)
    assert status_after(time, match, hours=1) == status


def test_only_cancelled_tables_are_deleted_and_after_a_week(time):
    playing, cancelled = start(), open_table()
    tables.leave(cancelled.code, player("north"))
    for days, left in [(6, {playing, cancelled}), (20, {playing})]:
        assert status_after(time, playing, days=days) == Status.PLAYING
        due.delete_cancelled_tables(timezone.now())
        assert set(Match.objects.all()) == left
