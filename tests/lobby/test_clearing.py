from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.lobby import due, seeking, tables
from boardgames.lobby.models import Seek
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


@pytest.mark.parametrize("place", [None, "lobby", "elsewhere"])
def test_a_live_table_stays_while_its_host_is_on_any_page(time, place):
    match = open_table(pace=LIVE)
    until = timezone.now() + timedelta(hours=1)
    Presence.objects.create(user=match.host, place=place or match.code, until=until)
    assert status_after(time, match, hours=1) == Status.WAITING


@pytest.mark.django_db
def test_a_live_match_takes_its_players_from_their_other_live_tables_and_tells_them():
    hosted, slow = open_table(pace=LIVE), open_table(pace=Pace(days=3))
    joined = open_table("teatime", "east", seats=3, pace=LIVE)
    tables.join(joined.code, player("south"))
    seeking.enter(hosted.game, player("north"), LIVE)
    start(pace=LIVE)
    assert (fresh(hosted).status, fresh(slow).status) == (Status.CANCELLED, Status.WAITING)
    assert [seat.name for seat in fresh(joined).seated] == ["east"]
    assert not Seek.objects.exists()
    for name in ("north", "south"):
        assert "You stopped waiting" in player(name).notifications.get(kind="table-left").text


@pytest.mark.django_db
def test_a_slow_match_or_one_with_a_bot_leaves_a_live_table_waiting():
    waiting = open_table(pace=LIVE)
    start(pace=Pace(days=3))
    assert open_table(pace=LIVE, bots=(1,)).status == Status.PLAYING
    assert fresh(waiting).status == Status.WAITING


def test_only_cancelled_tables_are_deleted_and_after_a_week(time):
    playing, cancelled = start(), open_table()
    tables.leave(cancelled.code, player("north"))
    for days, left in [(6, {playing, cancelled}), (20, {playing})]:
        assert status_after(time, playing, days=days) == Status.PLAYING
        due.delete_cancelled_tables(timezone.now())
        assert set(Match.objects.all()) == left
