from datetime import datetime, timedelta

from django.contrib.sessions.models import Session

from boardgames.schedule import jobs


@jobs.every(timedelta(hours=1))
def clear_expired_sessions(now: datetime) -> None:
    Session.objects.filter(expire_date__lt=now).delete()
