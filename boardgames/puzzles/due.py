from datetime import datetime, timedelta

from boardgames.puzzles.models import Attempt, SolverRating
from boardgames.puzzles.results import PAUSES
from boardgames.schedule import jobs

VISITORS_KEPT = timedelta(days=30)

jobs.waits_at_most(Attempt, max(PAUSES))


@jobs.every(timedelta(days=1), "boardgames.puzzles.due.forget_visitors")
def forget_visitors(now: datetime) -> None:
    Attempt.objects.filter(user=None, begun_at__lt=now - VISITORS_KEPT).delete()
    SolverRating.objects.filter(user=None, tried_at__lt=now - VISITORS_KEPT).delete()
