from datetime import datetime

from boardgames.insights import catching_up
from boardgames.insights.models import CatchUp
from boardgames.reviews import asking
from boardgames.schedule import jobs

jobs.waits_at_most(CatchUp, catching_up.PAUSE)


@jobs.lane(asking.LANE, pause=2)
def catch_up(now: datetime) -> None:
    if catching_up.serve_one(now):
        jobs.wake(asking.LANE)
