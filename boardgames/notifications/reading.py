"""Counting a player's notices, and marking them read."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.matches import calls
from boardgames.notifications import kinds
from boardgames.notifications.models import Notification, NotificationQuerySet
from boardgames.notifications.notifying import ring

MOST_SHOWN = 9


def bell(user_id: int) -> dict[str, str]:
    unread = Notification.objects.filter(user=user_id).unread().count()
    if not unread:
        return {"count": "", "label": _("Notifications")}
    label = ngettext("Notifications: %(count)s unread", "Notifications: %(count)s unread", unread)
    count = str(unread) if unread <= MOST_SHOWN else f"{MOST_SHOWN}+"
    return {"count": count, "label": label % {"count": unread}}


def mark_read(user_id: int, notices: NotificationQuerySet) -> None:
    unread = notices.filter(user=user_id, read_at=None)
    # Asked first: on SQLite even an update of no rows queues behind the moves.
    if read := set(unread.values_list("kind", flat=True)):
        unread.update(read_at=timezone.now())
        ring(user_id)
        if read.intersection(kinds.calling()):
            calls.refresh(user_id)
