"""Counting a player's notices, and marking them read."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.matches import calls
from boardgames.notifications import kinds
from boardgames.notifications.models import KINDS, Notification, NotificationQuerySet, still_true
from boardgames.notifications.notifying import ring

MOST_SHOWN = 9


def bell(user_id: int) -> dict[str, str]:
    notices = Notification.objects.filter(user=user_id, read_at=None)
    # Every page asks, and the query for all kinds takes longer to build than most pages to draw.
    codes = set(notices.order_by().values_list("kind", flat=True).distinct()) & KINDS.keys()
    unread = notices.filter(still_true(codes)).count() if codes else 0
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
