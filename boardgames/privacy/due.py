from datetime import datetime

from boardgames.privacy import merging
from boardgames.schedule import jobs


@jobs.lane("merges", pause=30)
def resume_merges(now: datetime) -> None:
    merging.resume(now)
