"""Mails the notices of players who are away, each at most once."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.db import transaction

from boardgames.matches import presence
from boardgames.notifications import kinds, letters
from boardgames.notifications.models import Notification, NotificationQuerySet, Reader
from boardgames.schedule import jobs

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=5)
AWAY = timedelta(minutes=5)
TOO_OLD = timedelta(days=2)
RETRIES = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240, 720)]
DAILY_CAP = 10
URGENT_RESERVE = 5


def send_due(now: datetime) -> None:
    if not settings.MAIL_ENABLED:
        return
    for notice in jobs.claim(Notification.objects.all(), now, LEASE, column="mail_due_at"):
        _deal_with(notice, now)


def address_of(user_id: int) -> str | None:
    verified = EmailAddress.objects.filter(user=user_id, user__is_active=True, verified=True)
    address: str | None = verified.order_by("-primary").values_list("email", flat=True).first()
    return address


def _deal_with(notice: Notification, now: datetime) -> None:
    reader, address = Reader.of(notice.user_id), address_of(notice.user_id)
    worth_it = now - notice.created_at < TOO_OLD and _unsent(notice).unread().exists()
    if not (worth_it and address and reader.wants_mail):
        _unsent(notice).update(mail_due_at=None)
    elif not letters.origin_for(reader):
        logger.warning("Mail %s is not sent: its links need BOARDGAMES_URL to be set.", notice.pk)
        _unsent(notice).update(mail_due_at=None)
    elif presence.in_person(now - AWAY).filter(user=notice.user_id).exists():
        _unsent(notice).update(mail_due_at=now + AWAY)
    else:
        _send(notice, letters.write(notice, reader, address), now)


def _unsent(notice: Notification) -> NotificationQuerySet:
    return Notification.objects.filter(pk=notice.pk, mailed_at=None)


class _Progress:
    """Whether DATA has begun, which the errors of smtplib do not say."""

    def __init__(self, server: object) -> None:
        self.reached_data = False
        if isinstance(server, smtp.EmailBackend):
            connection: Any = server.connection
            self._data, connection.data = connection.data, self._note

    def _note(self, content: bytes) -> Any:
        self.reached_data = True
        return self._data(content)


def _send(notice: Notification, letter: EmailMessage, now: datetime) -> None:
    # A server that was too slow once is given longer.
    server = get_connection(timeout=settings.EMAIL_TIMEOUT * min(1 + notice.mail_failures, 3))
    try:
        try:
            server.open()
        except OSError as error:
            _retry(notice, now, error)
            return
        if not _mark_mailed(notice, now):
            return
        progress = _Progress(server)
        try:
            server.send_messages([letter])
        except OSError as error:
            if _may_try_again(error, progress):
                with transaction.atomic():
                    Notification.objects.filter(pk=notice.pk).update(mailed_at=None)
                    _retry(notice, now, error)
            else:
                logger.warning("Mail %s failed, and is not sent again: %s", notice.pk, error)
    finally:
        with suppress(OSError):
            server.close()


@transaction.atomic
def _mark_mailed(notice: Notification, now: datetime) -> bool:
    """Only one worker can, even when a lease has run out. The lock keeps the cap exact."""
    Reader.objects.select_for_update().get_or_create(user_id=notice.user_id)
    today = Notification.objects.filter(user=notice.user_id, mailed_at__gt=now - timedelta(days=1))
    if today.count() >= DAILY_CAP + (URGENT_RESERVE if kinds.registry[notice.kind].urgent else 0):
        _unsent(notice).update(mail_due_at=None)
        return False
    return bool(_unsent(notice).update(mailed_at=now, mail_due_at=None))


def _may_try_again(error: OSError, progress: _Progress) -> bool:
    """When the server said "not now", or fell silent before it could have had the mail."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(400 <= code < 500 for code, _ in error.recipients.values())
    if isinstance(error, SMTPResponseException):
        return 400 <= error.smtp_code < 500
    return not progress.reached_data


def _retry(notice: Notification, now: datetime, error: OSError) -> None:
    failures = notice.mail_failures
    due_at = now + RETRIES[failures] if failures < len(RETRIES) else None
    _unsent(notice).update(mail_due_at=due_at, mail_failures=failures + 1)
    logger.warning("Mail %s %s: %s", notice.pk, "must wait" if due_at else "is given up", error)
