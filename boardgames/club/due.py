from datetime import datetime, timedelta

from boardgames.club import members
from boardgames.schedule import jobs


@jobs.every(timedelta(hours=1), "boardgames.club.due.note_visits")
def note_visits(now: datetime) -> None:
    members.note_visits()
