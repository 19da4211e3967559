"""Tells a player who is away from a slow match that its chat has something new."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils.translation import gettext as _

from boardgames.chat import reading
from boardgames.chat.models import Message
from boardgames.chat.signals import message_sent
from boardgames.notifications.kinds import Kind, register
from boardgames.notifications.models import Notification, Topic
from boardgames.notifications.notifying import notify


def _written(notice: Notification) -> str:
    """Never the words themselves, which a moderator may yet hide."""
    assert notice.match is not None
    words = _("%(name)s wrote in your chat at %(game)s.")
    return words % {"name": notice.sender, "game": notice.match.game.title}


_WRITTEN = register(
    Kind("chat", _written, Q(sender__isnull=False), mailed=False, topic=Topic.MESSAGE)
)


@receiver(message_sent)
def _tell_those_away(message: Message, **kwargs: Any) -> None:
    """A player has at most one such notice for each match."""
    match = message.match
    if match is None or match.pace.bank:
        return
    for reader in (seat.user for seat in match.seated if seat.user_id != message.author_id):
        if reader and reading.seen_by(reader, match).contains(message):
            earlier = reader.notifications.filter(kind=_WRITTEN.code, key=match.code)
            earlier.exclude(read_at=None).delete()
            notify(reader.pk, _WRITTEN, key=match.code, match=match, sender_id=message.author_id)
