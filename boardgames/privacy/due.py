from datetime import datetime, timedelta

from boardgames.accounts.models import Merge
from boardgames.privacy import merging
from boardgames.schedule import jobs

jobs.waits_at_most(Merge, timedelta(minutes=2))


@jobs.lane("merges", pause=30)
def resume_merges(now: datetime) -> None:
    merging.resume(now)
