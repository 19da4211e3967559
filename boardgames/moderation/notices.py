"""What moderation tells players. No notice names a reporter or a moderator."""

from django.urls import reverse
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.notifications.kinds import Kind, register
from boardgames.notifications.models import Notification
from boardgames.notifications.notifying import notify


def tell(player: User, kind: Kind, key: int, **params: object) -> None:
    """What concerns a bot goes to its owner."""
    if player.owner_id:
        params["about_a_bot"] = True
    notify(player.owner_id or player.pk, kind, key=str(key), params=params)


def _standing(notice: Notification) -> str:
    return reverse("moderation:standing")


def _queue(notice: Notification) -> str:
    return reverse("moderation:queue")


def _appeals(notice: Notification) -> str:
    return reverse("moderation:appeals")


def _case_waits(notice: Notification) -> str:
    return _("A new case is waiting for a moderator.")


def _appeal_waits(notice: Notification) -> str:
    return _("A new appeal is waiting for a moderator.")


def _role(notice: Notification) -> str:
    words = {
        "administrator": _("You are now an administrator of this site."),
        "moderator": _("You are now a moderator. Reports wait for you under Moderation."),
        "": _("You are no longer on the site’s staff."),
    }
    return words[notice.params["role"]]


def _role_page(notice: Notification) -> str:
    routes = {"administrator": "administration:overview", "moderator": "moderation:queue"}
    return reverse(routes.get(notice.params["role"], "notifications:list"))


def _report(notice: Notification) -> str:
    if notice.params.get("gone"):
        return _("The account that you reported has been deleted, so your report is closed.")
    if notice.params["upheld"]:
        return _("A moderator has acted on your report. Thank you.")
    return _("A moderator has looked at your report, and took no action this time.")


def _sanction(notice: Notification) -> str:
    if notice.params.get("about_a_bot"):
        return _("There is a decision about a bot of yours. Read what it is and why.")
    return _("There is a decision about your account. Read what it is and why.")


def _undone(notice: Notification) -> str:
    if notice.params.get("about_a_bot"):
        return _("A moderator has undone a decision about a bot of yours.")
    return _("A moderator has undone a decision about your account.")


def _appeal(notice: Notification) -> str:
    if notice.params["granted"]:
        return _("Your appeal was granted.")
    return _("Your appeal was turned down.")


REPORT_CLOSED = register(Kind("report", _report, mailed=False))
SANCTIONED = register(Kind("sanction", _sanction, path=_standing))
UNDONE = register(Kind("sanction-undone", _undone, path=_standing))
APPEAL_DECIDED = register(Kind("appeal", _appeal, path=_standing))
CASE_WAITS = register(Kind("case-waits", _case_waits, path=_queue))
APPEAL_WAITS = register(Kind("appeal-waits", _appeal_waits, path=_appeals))
ROLE_CHANGED = register(Kind("role", _role, path=_role_page))
