from datetime import datetime, timedelta

from django.db import connection

from boardgames.backups import automatic, restoring
from boardgames.schedule import jobs


@jobs.every(timedelta(hours=1), "boardgames.backups.due.back_up_daily")
def back_up_daily(now: datetime) -> None:
    # Backups of an emptied site must not push out those that could bring it back.
    if connection.vendor == "sqlite" and restoring.has_players():
        automatic.start_daily(now)
