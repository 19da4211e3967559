"""The log of what staff do. Each app names its own actions, so that no sentence is stored."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import User
from boardgames.audit.models import Entry

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LABELS: dict[str, "StrOrPromise"] = {}

Wording = Callable[[Entry], tuple[str, str]]
"""Puts an entry's subject and reason in the reader's words, where they are stored as codes."""
_wordings: dict[str, Wording] = {}


def action(code: str, label: "StrOrPromise", wording: Wording | None = None) -> str:
    """Declare an action, in a module that is imported at the start. Returns its code."""
    LABELS[code] = label
    if wording:
        _wordings[code] = wording
    return code


def describe(entry: Entry) -> tuple[str, str]:
    wording = _wordings.get(entry.action)
    return wording(entry) if wording else (entry.subject, entry.reason)


ADMIN_ADDED = action("admin-add", _("Added in the Django admin"))
ADMIN_CHANGED = action("admin-change", _("Changed in the Django admin"))
ADMIN_DELETED = action("admin-delete", _("Deleted in the Django admin"))


def record(
    actor: User | None,
    action: str,
    player: User | None = None,
    *,
    subject: str = "",
    reason: str = "",
    **details: object,
) -> Entry:
    """Call it inside the action's own transaction."""
    return Entry.objects.create(
        actor=actor, action=action, player=player, subject=subject, reason=reason, details=details
    )


@receiver(post_save, sender=LogEntry)
def mirror_the_admin(instance: Any, **kwargs: Any) -> None:
    kind = instance.content_type
    about_player = kind is not None and kind.model_class() is User
    record(
        instance.user,
        {ADDITION: ADMIN_ADDED, CHANGE: ADMIN_CHANGED}.get(instance.action_flag, ADMIN_DELETED),
        User.objects.filter(pk=instance.object_id or 0).first() if about_player else None,
        subject="" if about_player else instance.object_repr,
        reason=instance.get_change_message(),
    )
