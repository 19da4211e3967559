from datetime import datetime

from boardgames.bots.thinking import LANE, Thinker
from boardgames.schedule import jobs

thinker = Thinker()


@jobs.lane(LANE, pause=0.5)
def think(now: datetime) -> None:
    thinker.tend(now)
