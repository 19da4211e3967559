from datetime import datetime, timedelta

from django.contrib.sessions.backends.db import SessionStore

from boardgames.accounts import sessions
from boardgames.accounts.models import User
from boardgames.schedule import jobs


@jobs.every(timedelta(hours=1), "boardgames.accounts.due.clear_expired_sessions")
def clear_expired_sessions(now: datetime) -> None:
    SessionStore.clear_expired()


@jobs.every(timedelta(hours=1), "boardgames.accounts.due.erase_sessions_of_the_deleted")
def erase_sessions_of_the_deleted(now: datetime) -> None:
    """They already let nobody in. Any that a long outage leaves behind expire."""
    sessions.erase(User.objects.filter(deleted_at__gt=now - timedelta(days=1)))
