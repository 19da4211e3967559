"""Counting a player's notices, and marking them read."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.matches import calls
from boardgames.notifications import kinds
from boardgames.notifications.models import KINDS, Notification, NotificationQuerySet, still_true
from boardgames.notifications.notifying import ring
from boardgames.web import compiled

MOST_SHOWN = 9


def bell(user_id: int) -> dict[str, str]:
    # Every page asks, and the query for all kinds takes longer to build than most pages to draw.
    codes = {code for (code,) in _kinds_unread(user_id)} & KINDS.keys()
    unread = _unread(user_id).filter(still_true(codes)).count() if codes else 0
    if not unread:
        return {"count": "", "label": _("Notifications")}
    label = ngettext("Notifications: %(count)s unread", "Notifications: %(count)s unread", unread)
    count = str(unread) if unread <= MOST_SHOWN else f"{MOST_SHOWN}+"
    return {"count": count, "label": label % {"count": unread}}


def _unread(user_id: int) -> NotificationQuerySet:
    return Notification.objects.filter(user=user_id, read_at=None)


@compiled.query
def _kinds_unread(user_id: int) -> QuerySet[Notification, tuple[str]]:
    return _unread(user_id).order_by().values_list("kind").distinct()


def mark_read(user_id: int, notices: NotificationQuerySet) -> None:
    unread = notices.filter(user=user_id, read_at=None)
    # Asked first: on SQLite even an update of no rows queues behind the moves.
    if read := set(unread.values_list("kind", flat=True)):
        unread.update(read_at=timezone.now())
        ring(user_id)
        if read.intersection(kinds.calling()):
            calls.refresh(user_id)
