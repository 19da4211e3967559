"""Finds the turns that have waited and the deadlines that draw near, so that a move need not.

A turn began one allowance before its flag falls, so the index on `flag_at` finds both.
Whoever is at the board is told nothing, so their turn is looked at again when they leave it.
"""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from boardgames.matches.clock import GRACE, IDLE_DAYS
from boardgames.matches.models import Match, Presence, Seat, Status
from boardgames.matches.pace import DAY, MOST_DAYS, Pace
from boardgames.matches.storage import sitetime
from boardgames.notifications.match_kinds import DEADLINE, TURN
from boardgames.notifications.models import Sweep
from boardgames.notifications.notifying import notify

WAIT = 60
WARNING = 6 * 60 * 60
BATCH = 200
_GONE = timedelta(seconds=5)
"""A visit that ended this long ago is stored, and was no reload."""
TURN_BASED = {str(Pace(days=days)): days * DAY for days in range(1, MOST_DAYS + 1)}
ALLOWANCES = {**TURN_BASED, str(Pace()): IDLE_DAYS * DAY}


def sweep(now: datetime) -> None:
    """Safe to repeat, and to run in several workers: each notice has its key."""
    last = Sweep.objects.first() or Sweep(until=0.0)
    since, until, visits_until = last.until, sitetime.of_last_beat(), now - _GONE
    left = _left_between(last.visits_until, visits_until)

    def came_within(seconds: float) -> Q:
        return Q(flag_at__gt=since + seconds, flag_at__lte=until + seconds)

    due = came_within(WARNING) & Q(pace_text__in=TURN_BASED)
    for pace, allowance in ALLOWANCES.items():
        due |= came_within(allowance - WAIT) & Q(pace_text=pace)
    found = sorted({*left, *Match.objects.filter(due).values_list("pk", flat=True)})
    for start in range(0, len(found), BATCH):
        for match in Match.objects.filter(pk__in=found[start : start + BATCH]).with_players():
            if not match.is_practice:
                _tell_movers(match, until, now)
    if found:  # An idle site writes nothing.
        Sweep.objects.update_or_create(
            pk=1, defaults={"until": until, "visits_until": visits_until}
        )


def _left_between(since: datetime | None, until: datetime) -> list[int]:
    """The slow matches whose boards a player has left."""
    visits = Presence.objects.filter(until__lte=until)
    if since:
        visits = visits.filter(until__gt=since)
    theirs = visits.filter(user=OuterRef("user"), place=OuterRef("match__code"))
    seats = Seat.objects.filter(
        Exists(theirs),
        match__code__in=visits.values("place"),
        match__status=Status.PLAYING,
        match__pace_text__in=ALLOWANCES,
    )
    return list(seats.values_list("match", flat=True))


def _tell_movers(match: Match, site_now: float, now: datetime) -> None:
    for seat, deadline in zip(match.seated, match.deadlines, strict=True):
        if deadline is None or seat.user_id is None:
            continue
        left = deadline - site_now
        turn = f"{match.code}.{match.takebacks}.{match.moves_made[seat.number]}"
        if match.pace.days and 0 < left + GRACE <= WARNING:
            key, params = f"{turn}.{deadline:.0f}", {"at": now.timestamp() + left}
            notify(seat.user_id, DEADLINE, key=key, match=match, params=params)
        elif left + GRACE <= ALLOWANCES[match.pace_text] - WAIT:
            notify(seat.user_id, TURN, key=turn, match=match)
