"""Clears away old messages."""

from datetime import datetime, timedelta

from boardgames.chat.models import Message
from boardgames.schedule import jobs

KEPT = timedelta(days=30)
AT_A_TIME = 5000


@jobs.every(timedelta(minutes=10), "boardgames.chat.due.clear_old_messages")
def clear_old_messages(now: datetime) -> None:
    old = Message.objects.filter(created_at__lt=now - KEPT).order_by("created_at")
    Message.objects.filter(pk__in=old.values("pk")[:AT_A_TIME]).delete()
