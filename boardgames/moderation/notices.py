"""What moderation tells players. No notice names a reporter or a moderator."""

from django.urls import reverse
from django.utils.translation import gettext as _

from boardgames.notifications.kinds import Kind, register
from boardgames.notifications.models import Notification


def _standing(notice: Notification) -> str:
    return reverse("moderation:standing")


def _report(notice: Notification) -> str:
    if notice.params["upheld"]:
        return _("A moderator has acted on your report. Thank you.")
    return _("A moderator has looked at your report, and took no action this time.")


def _sanction(notice: Notification) -> str:
    return _("There is a decision about your account. Read what it is and why.")


def _undone(notice: Notification) -> str:
    return _("A moderator has undone a decision about your account.")


def _appeal(notice: Notification) -> str:
    if notice.params["granted"]:
        return _("Your appeal was granted.")
    return _("Your appeal was turned down.")


REPORT_CLOSED = register(Kind("report", _report, mailed=False))
SANCTIONED = register(Kind("sanction", _sanction, path=_standing))
UNDONE = register(Kind("sanction-undone", _undone, path=_standing))
APPEAL_DECIDED = register(Kind("appeal", _appeal, path=_standing))
