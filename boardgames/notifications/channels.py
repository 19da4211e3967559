"""The ways in which a notice reaches a player who is not on the site."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from boardgames.notifications.kinds import Kind


@dataclass(frozen=True)
class Channel:
    column: str
    """Of `Notification`: when this channel's lane is to deal with it."""
    delay: timedelta
    """How long a notice first waits on the site, to be read there."""
    carries: Callable[[Kind], bool]


MAIL = Channel(
    "mail_due_at", timedelta(minutes=5), lambda kind: kind.mailed and settings.MAIL_ENABLED
)
_PUSH = Channel("push_due_at", timedelta(seconds=2), lambda kind: bool(kind.topic))
_CHANNELS = (MAIL, _PUSH)


def due_times(kind: Kind) -> dict[str, datetime]:
    return {one.column: timezone.now() + one.delay for one in _CHANNELS if one.carries(kind)}
