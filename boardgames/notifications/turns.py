"""Finds the turns that have waited and the deadlines that draw near, so that a move need not.

A turn began one allowance before its flag falls, so the index on `flag_at` finds both.
"""

from datetime import datetime

from django.db.models import Q

from boardgames.matches.clock import GRACE, IDLE_DAYS
from boardgames.matches.models import Match
from boardgames.matches.pace import DAY, MOST_DAYS, Pace
from boardgames.matches.storage import sitetime
from boardgames.notifications.match_kinds import DEADLINE, TURN
from boardgames.notifications.models import Sweep
from boardgames.notifications.notifying import notify

WAIT = 60
WARNING = 6 * 60 * 60
BATCH = 200
TURN_BASED = {str(Pace(days=days)): days * DAY for days in range(1, MOST_DAYS + 1)}
ALLOWANCES = {**TURN_BASED, str(Pace()): IDLE_DAYS * DAY}


def sweep(now: datetime) -> None:
    """Safe to repeat, and to run in several workers: each notice has its key."""
    since = Sweep.objects.values_list("until", flat=True).first() or 0.0
    until = sitetime.of_last_beat()

    def came_within(seconds: float) -> Q:
        return Q(flag_at__gt=since + seconds, flag_at__lte=until + seconds)

    due = came_within(WARNING) & Q(pace_text__in=TURN_BASED)
    for pace, allowance in ALLOWANCES.items():
        due |= came_within(allowance - WAIT) & Q(pace_text=pace)
    found = list(Match.objects.filter(due).values_list("pk", flat=True))
    for start in range(0, len(found), BATCH):
        for match in Match.objects.filter(pk__in=found[start : start + BATCH]).with_players():
            if not match.is_practice:
                _tell_movers(match, until, now)
    if found:  # An idle site writes nothing.
        Sweep.objects.update_or_create(pk=1, defaults={"until": until})


def _tell_movers(match: Match, site_now: float, now: datetime) -> None:
    for seat, deadline in zip(match.seated, match.deadlines, strict=True):
        if deadline is None or seat.user_id is None:
            continue
        left = deadline - site_now
        turn = f"{match.code}.{match.takebacks}.{match.moves_made[seat.number]}"
        if match.pace.days and 0 < left + GRACE <= WARNING:
            key, params = f"{turn}.{deadline:.0f}", {"at": now.timestamp() + left}
            notify(seat.user_id, DEADLINE, key=key, match=match, params=params)
        else:
            notify(seat.user_id, TURN, key=turn, match=match)
