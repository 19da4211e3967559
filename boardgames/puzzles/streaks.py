"""Days in a row on which a player solved a puzzle. A day is a date in UTC."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.puzzles.models import SolvedDay

DAY = timedelta(days=1)


@dataclass(frozen=True)
class Streak:
    days: int
    """It stands until a whole day has passed without a solved puzzle."""
    best: int
    includes_today: bool


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def end_of_today() -> datetime:
    return datetime.combine(today() + DAY, time.min, UTC)


def streak_of(user: User) -> Streak:
    run, best, last = 0, 0, date.min
    for day in SolvedDay.objects.filter(user=user).order_by("day").values_list("day", flat=True):
        run = run + 1 if day - last == DAY else 1
        best, last = max(best, run), day
    return Streak(run if today() - last <= DAY else 0, best, last == today())
