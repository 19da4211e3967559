from datetime import datetime, timedelta

from django.db.models import Q

from boardgames.schedule import jobs
from boardgames.tournaments import leaving, rounds
from boardgames.tournaments.changing import LANE
from boardgames.tournaments.models import Tournament, UnreadResult

LEASE = timedelta(seconds=10)
"""A second process that takes over after it does no harm."""

# Many rightly wait longer, but a look that comes early only works out the next one again.
jobs.waits_at_most(Tournament, LEASE)


# In the web processes, as only they may set a clock: see `sitetime.now`.
@jobs.lane(LANE, pause=1, web=True)
def advance_tournaments(now: datetime) -> None:
    _make_due(set(UnreadResult.objects.values_list("table__round__tournament", flat=True)), now)
    for tournament in jobs.claim(Tournament.objects.all(), now, LEASE):
        with jobs.isolated(f"Advancing the tournament {tournament.code}"):
            rounds.advance(tournament.code)


@jobs.lane("tables", pause=15)
def notice_the_gone(now: datetime) -> None:
    _make_due(leaving.affected(now), now)


def _make_due(keys: set[int], now: datetime) -> None:
    for key in keys:
        resting = Q(due_at=None) | Q(due_at__gt=now + LEASE)
        Tournament.objects.filter(resting, pk=key).update(due_at=now)
