from datetime import datetime, timedelta

from boardgames.replays.models import Upload
from boardgames.schedule import jobs


@jobs.every(timedelta(hours=1), "boardgames.replays.due.clear_old_uploads")
def clear_old_uploads(now: datetime) -> None:
    Upload.objects.filter(expires_at__lte=now).delete()
