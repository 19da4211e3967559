"""Pushes each notice that is still unread to its player's devices."""

import hashlib
import json
import logging
from datetime import datetime, timedelta
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Exists, OuterRef

from boardgames.accounts.models import Policy
from boardgames.notifications import kinds, letters
from boardgames.notifications.models import Device, Notification, NotificationQuerySet, Reader
from boardgames.notifications.push import devices, posting
from boardgames.schedule import jobs, pools

logger = logging.getLogger(__name__)

_LEASE = timedelta(minutes=3)
_TOO_OLD = timedelta(days=1)
RETRIES = [timedelta(minutes=minutes) for minutes in (1, 5, 30)]
FROM_ONE_SENDER_AN_HOUR = 10
_BATCH = 25
_LONGEST_TEXT = 300
_DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

pool = pools.Pool(size=1, niceness=10)
"""Of its own, so that a service that hangs holds up no bot."""


def send_due(now: datetime) -> None:
    due = Notification.objects.filter(push_due_at__lte=now)
    if not due.exists():
        return
    due.exclude(Exists(Device.objects.filter(user=OuterRef("user")))).update(push_due_at=None)
    pushes: list[tuple[Notification, Device, posting.Push]] = []
    for notice in jobs.claim(due, now, _LEASE, column="push_due_at", limit=_BATCH):
        with jobs.isolated(f"Writing the push of notice {notice.pk}"):
            pushes += _pushes_of(notice, now)
    if pushes:
        _post(pushes, now)
        jobs.wake("push")


def _pushes_of(
    notice: Notification, now: datetime
) -> list[tuple[Notification, Device, posting.Push]]:
    player, reader = notice.user, Reader.of(notice.user_id)
    logged_in = player.devices.filter(login=devices.login_of(player))
    # Checked again, as the operator may have taken a host off the list.
    reachable = [device for device in logged_in if devices.is_known_service(device.endpoint)]
    if not (reachable and _is_wanted(notice, reader, now)):
        _row(notice).update(push_due_at=None)
        return []
    _row(notice).update(pushed_at=now)
    with letters.as_read_by(player, reader):
        words = {"title": Policy.current().name, "body": notice.text[:_LONGEST_TEXT]}
    payload = json.dumps(words | {"path": notice.path}, ensure_ascii=False)
    topic = hashlib.sha256(notice.path.encode()).hexdigest()[:32]
    return [
        (notice, one, posting.Push(one.endpoint, one.p256dh, one.auth, payload, topic))
        for one in reachable
    ]


def _row(notice: Notification) -> NotificationQuerySet:
    return Notification.objects.filter(pk=notice.pk)


def _is_wanted(notice: Notification, reader: Reader, now: datetime) -> bool:
    if kinds.registry[notice.kind].topic_of(notice) in reader.topics_off:
        return False
    if now - notice.created_at > _TOO_OLD or notice.user.is_shut_out:
        return False
    if notice.sender_id:
        theirs = notice.user.notifications.filter(sender=notice.sender_id).exclude(pk=notice.pk)
        if theirs.filter(pushed_at__gt=now - timedelta(hours=1)).count() >= FROM_ONE_SENDER_AN_HOUR:
            return False
    return _row(notice).unread().exists()


def _post(pushes: list[tuple[Notification, Device, posting.Push]], now: datetime) -> None:
    """If the child dies, the notices fall due again when their leases end."""
    # Apple refuses a subject that is not a real address.
    subject = f"https://{urlsplit(settings.SITE_URL).hostname or 'localhost'}"
    key = devices.site_key().private
    posted = pool.submit(posting.post_all, [push for *_whose, push in pushes], key, subject)
    answers: dict[Notification, list[int | str]] = {}
    for (notice, device, _push), answer in zip(pushes, posted.result(_LEASE.seconds), strict=True):
        answers.setdefault(notice, []).append(answer)
        _note(device, answer, now)
    for notice, its_answers in answers.items():
        # Not once any device has it, which would be woken again.
        again = any(map(_may_pass, its_answers)) and not any(map(_is_delivered, its_answers))
        failures = notice.push_failures
        due_at = now + RETRIES[failures] if again and failures < len(RETRIES) else None
        _row(notice).update(push_due_at=due_at, push_failures=failures + again)


def _is_delivered(answer: int | str) -> bool:
    return isinstance(answer, int) and HTTPStatus.OK <= answer <= HTTPStatus.ACCEPTED


def _may_pass(answer: int | str) -> bool:
    if isinstance(answer, str):
        return True
    return answer == HTTPStatus.TOO_MANY_REQUESTS or answer >= HTTPStatus.INTERNAL_SERVER_ERROR


def _note(device: Device, answer: int | str, now: datetime) -> None:
    row = Device.objects.filter(pk=device.pk)
    if answer in _DEAD:
        row.delete()
    elif _is_delivered(answer):
        row.update(delivered_at=now, error="")
    else:
        row.update(error=str(answer)[:60])
        logger.warning("A push to %s failed: %s", urlsplit(device.endpoint).netloc, answer)
