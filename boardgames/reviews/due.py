from datetime import datetime, timedelta

from boardgames.reviews import asking, judging
from boardgames.reviews.models import Review
from boardgames.schedule import jobs

jobs.waits_at_most(Review, judging.SETTLING)


@jobs.lane(asking.LANE, pause=2)
def judge_moves(now: datetime) -> None:
    if judging.judge_a_chunk(now):
        jobs.wake(asking.LANE)


@jobs.every(timedelta(minutes=5), "boardgames.reviews.due.trim_review_backlog")
def trim_review_backlog(now: datetime) -> None:
    asking.trim_backlog(now)
