"""The one way in which a player is told of something."""

from collections.abc import Collection, Mapping
from uuid import uuid4

from boardgames.accounts import blocks
from boardgames.accounts.models import User
from boardgames.matches import calls, presence
from boardgames.matches.models import Match
from boardgames.notifications import channels
from boardgames.notifications.kinds import Kind
from boardgames.notifications.models import Notification
from boardgames.realtime import broadcast

TIME_TO_NOTICE = channels.MAIL.delay
"""How long a notice waits on the site before it may be mailed."""


def notify(
    user_id: int,
    kind: Kind,
    *,
    key: str = "",
    match: Match | None = None,
    sender_id: int | None = None,
    params: Mapping[str, object] | None = None,
) -> None:
    """Tell a player, once for each `key`. Call it in the transaction that makes it true."""
    if _bots_among([user_id]):
        return
    if sender_id is not None and not may_reach(sender_id, user_id):
        return
    if match and presence.was_at(match.code, user_id):
        return
    _, created = Notification.objects.get_or_create(
        user_id=user_id,
        kind=kind.code,
        key=key or uuid4().hex,
        defaults={
            "match": match,
            "sender_id": sender_id,
            "params": dict(params or {}),
            "event_count": match.event_count if match else None,
            "flag_at": match.flag_at if match else None,
            **channels.due_times(kind),
        },
    )
    if created:
        ring(user_id)
        if kind.call:
            calls.refresh(user_id)


def notify_all(
    user_ids: Collection[int],
    kind: Kind,
    key: str,
    params: Mapping[str, object],
    sender_id: int | None = None,
) -> None:
    """Like `notify`, in bulk, for what has no match. With a sender, the caller minds blocks."""
    fields = {"kind": kind.code, "key": key, "params": dict(params), **channels.due_times(kind)}
    bots = _bots_among(user_ids)
    user_ids = [user_id for user_id in user_ids if user_id not in bots]
    rows = [Notification(user_id=user_id, sender_id=sender_id, **fields) for user_id in user_ids]
    Notification.objects.bulk_create(rows, ignore_conflicts=True)
    for user_id in user_ids:
        ring(user_id)
        if kind.call:
            calls.refresh(user_id)


def _bots_among(user_ids: Collection[int]) -> set[int]:
    """A program reads no notice, so none is kept for it."""
    return set(User.objects.filter(pk__in=user_ids, is_bot=True).values_list("pk", flat=True))


def may_reach(sender_id: int, user_id: int) -> bool:
    """The one place that drops a notice for who sent it."""
    return sender_id != user_id and not blocks.parted(sender_id, [user_id])


def ring(user_id: int) -> None:
    """Have the player's open pages count their unread notices again."""
    broadcast.after_commit(broadcast.player_topic(user_id), "notification")
