from datetime import datetime, timedelta

from boardgames.matches import changing, presence, timing
from boardgames.matches.models import Match, Presence
from boardgames.matches.storage import sitetime
from boardgames.schedule import jobs

VISITS_KEPT = timedelta(days=2)


@jobs.lane("pulse", pause=1, web=True)
def beat(now: datetime) -> None:
    # With no clock running there is no time to give back, and an idle site writes nothing.
    if Match.objects.filter(flag_at__isnull=False).exists():
        sitetime.beat()


@jobs.lane("pulse", pause=1, web=True)
def store_presence(now: datetime) -> None:
    presence.register.store(now)


@jobs.lane("clocks", pause=0.5)
def drop_flags(now: datetime) -> None:
    timing.drop_flags()


@jobs.lane("clocks", pause=0.5)
def file_endings(now: datetime) -> None:
    """Those whose process died between the ending and its filing."""
    changing.file_all(Match.objects.all())


@jobs.every(timedelta(hours=1), "boardgames.matches.due.forget_visits")
def forget_visits(now: datetime) -> None:
    Presence.objects.filter(until__lt=now - VISITS_KEPT).delete()
