from datetime import datetime

from boardgames.bots.models import Thought
from boardgames.bots.thinking import LANE, LEASE, Thinker
from boardgames.schedule import jobs

thinker = Thinker()

jobs.waits_at_most(Thought, LEASE)


@jobs.lane(LANE, pause=0.5)
def think(now: datetime) -> None:
    thinker.tend(now)
