"""How much the site was used in each of the last weeks."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.history.models import ANYONE, Entry

_WEEKS = 12
_CHART_HEIGHT = 60
_WEEK = timedelta(weeks=1)


@dataclass(frozen=True)
class Week:
    """Seven days. The latest ends now, so that none is cut short."""

    ends_at: datetime
    matches: int
    players: int
    new_members: int


def weeks() -> list[Week]:
    """The oldest first."""
    now = timezone.now()
    return [_week(now - ago * _WEEK) for ago in reversed(range(_WEEKS))]


def _week(end: datetime) -> Week:
    entries = Entry.objects.filter(against=ANYONE, ended_at__gt=end - _WEEK, ended_at__lte=end)
    played = entries.filter(user__is_bot=False).aggregate(
        matches=Count("match", distinct=True), players=Count("user", distinct=True)
    )
    accounts = User.objects.filter(is_guest=False, is_bot=False, deleted_at=None)
    joined = accounts.filter(date_joined__gt=end - _WEEK, date_joined__lte=end)
    return Week(end, played["matches"], played["players"], joined.count())


def bars(shown: list[Week]) -> list[tuple[int, int, int]]:
    """For each week, its bar's left and top edges in the overview's chart, and its count."""
    most = max(1, *(week.matches for week in shown))
    return [
        (25 * number, 75 - round(_CHART_HEIGHT * week.matches / most), week.matches)
        for number, week in enumerate(shown)
    ]
