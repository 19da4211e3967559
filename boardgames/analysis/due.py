from datetime import datetime, timedelta

from boardgames.analysis import looks
from boardgames.analysis.models import Look
from boardgames.schedule import jobs

LOOKS_KEPT = timedelta(days=90)


@jobs.lane("analysis", pause=2, web=True)
def compare_analysed_positions(now: datetime) -> None:
    looks.compare_waiting()


@jobs.every(timedelta(days=1), "boardgames.analysis.due.forget_looks")
def forget_looks(now: datetime) -> None:
    Look.objects.filter(at__lt=now - LOOKS_KEPT).delete()
