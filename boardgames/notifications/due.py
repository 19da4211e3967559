from datetime import datetime, timedelta

from boardgames.notifications import mailing, turns
from boardgames.notifications.models import Notification
from boardgames.notifications.push import sending
from boardgames.schedule import jobs

NOTICES_KEPT = timedelta(days=60)
"""Longer than any turn can last, so that none is told again."""

jobs.waits_at_most(Notification, max(mailing.RETRIES), "mail_due_at")
jobs.waits_at_most(Notification, max(sending.RETRIES), "push_due_at")


@jobs.lane("notices", pause=10)
def tell_turns(now: datetime) -> None:
    turns.sweep(now)


@jobs.lane("mail", pause=10)
def send_mail(now: datetime) -> None:
    mailing.send_due(now)


@jobs.lane("push", pause=2)
def send_pushes(now: datetime) -> None:
    sending.send_due(now)


@jobs.every(timedelta(hours=1), "boardgames.notifications.due.forget_notices")
def forget_notices(now: datetime) -> None:
    Notification.objects.filter(created_at__lt=now - NOTICES_KEPT).delete()
