from datetime import UTC, datetime, timedelta

from django.db.models import Q

from boardgames.matches import filing, holidays, presence, timing
from boardgames.matches.models import FollowUp, Holiday, Match, Presence
from boardgames.matches.storage import arrivals, sitetime
from boardgames.schedule import jobs

VISITS_KEPT = timedelta(days=2)
_LONG_REST = timedelta(seconds=sitetime.LONGEST_REST)
_SHORT_REST, _AFTER_A_CHANGE = timedelta(seconds=30), timedelta(seconds=90)
"""Workers go by the heartbeat, and tell a player of a turn that has waited for a minute."""

jobs.waits_at_most(FollowUp, timedelta(hours=1))
jobs.waits_at_most(Presence, presence.LEASE, "until")


@jobs.lane("pulse", pause=1, web=True)
def beat(now: datetime) -> None:
    running = Match.objects.filter(flag_at__isnull=False)
    if not running.exists():
        return  # There is no time to give back.
    written = datetime.fromtimestamp(sitetime.last.at or 0, UTC)
    pressing = Q(pace_text__contains="+") | Q(flag_at__lt=now.timestamp() - sitetime.last.downtime)
    changed = running.filter(changed_at__gt=written - _AFTER_A_CHANGE)
    if running.filter(pressing).exists():
        sitetime.beat()
    elif now - written >= _LONG_REST or (now - written >= _SHORT_REST and changed.exists()):
        sitetime.beat(resting=True)
    else:
        sitetime.rest()


@jobs.lane("pulse", pause=1, web=True)
def store_presence(now: datetime) -> None:
    presence.register.store(now)


@jobs.lane("arrivals", pause=arrivals.SHARE_SECONDS, web=True)
def share_arrivals(now: datetime) -> None:
    arrivals.share()


@jobs.lane("clocks", pause=0.5)
def drop_flags(now: datetime) -> None:
    timing.drop_flags()


@jobs.lane("filing", pause=1)
def file_endings(now: datetime) -> None:
    """What a follower failed at, or a crash cut off."""
    filing.file_all(Match.objects.all())


@jobs.every(timedelta(hours=1), "boardgames.matches.due.forget_visits")
def forget_visits(now: datetime) -> None:
    Presence.objects.filter(until__lt=now - VISITS_KEPT).delete()


@jobs.every(timedelta(minutes=10), "boardgames.matches.due.settle_holidays")
def settle_holidays(now: datetime) -> None:
    """A crash may have come between a holiday's start or end and its matches' clocks."""
    lately = (now - timedelta(days=1), now)
    changed = Holiday.objects.filter(Q(starts_at__range=lately) | Q(ends_at__range=lately))
    for user_id in set(changed.values_list("user", flat=True)):
        holidays.tell_matches(user_id)
    Holiday.objects.filter(ends_at__lt=now - holidays.YEAR).delete()
