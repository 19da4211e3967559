"""Keeps staff informed: of what waits for them, and of their own role."""

from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import pre_save
from django.dispatch import receiver

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.moderation import logged, notices, powers
from boardgames.moderation.models import Appeal, Case
from boardgames.notifications.models import Notification
from boardgames.notifications.notifying import notify, notify_all, ring

_CALLS = {Case: notices.CASE_WAITS, Appeal: notices.APPEAL_WAITS}
_POWERS = {"is_moderator", "is_superuser", "is_active", "banned_until"}


def waiting_cases(moderator: User) -> QuerySet[Case]:
    return Case.objects.open().exclude(player__in=powers.out_of_reach(moderator))


def waiting_appeals(moderator: User) -> QuerySet[Appeal]:
    return Appeal.objects.open().exclude(sanction__player__in=powers.out_of_reach(moderator))


def call_to_case(case: Case, but: User | None) -> None:
    readers = [one.pk for one in powers.readers_of(case.player) if one != but]
    notify_all(readers, notices.CASE_WAITS, str(case.pk), {})


def call_to_appeal(appeal: Appeal) -> None:
    judges = [one.pk for one in powers.appeal_judges(appeal.sanction)]
    notify_all(judges, notices.APPEAL_WAITS, str(appeal.pk), {})


def call_off(settled: Case | Appeal) -> None:
    """It waits no more, so its notices go, and the count in the header falls."""
    staff = list(User.objects.filter(powers.STAFF).values_list("pk", flat=True))
    kind = _CALLS[type(settled)].code
    Notification.objects.filter(user__in=staff, kind=kind, key=str(settled.pk)).delete()
    for user_id in staff:
        ring(user_id)


@receiver(pre_save, sender=User)
def _follow_the_role(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """On the player's row, as a page, the Django admin, a ban and a command can each change it."""
    if not instance.pk or (update_fields is not None and _POWERS.isdisjoint(update_fields)):
        return
    if (before := User.objects.filter(pk=instance.pk).first()) is None:
        return
    if before.may_moderate and not instance.may_moderate:
        _stand_down(instance)
    if _role(before) != _role(instance) and not instance.deleted_at:
        notify(instance.pk, notices.ROLE_CHANGED, params={"role": _role(instance)})


def _role(player: User) -> str:
    return "administrator" if player.is_superuser else "moderator" if player.is_moderator else ""


def _stand_down(moderator: User) -> None:
    held = Case.objects.open().filter(claimed_by=moderator)
    for case in held.select_related("player"):
        log.record(None, logged.RELEASED, case.player)
    held.update(claimed_by=None, claimed_until=None)
    kinds = [kind.code for kind in _CALLS.values()]
    Notification.objects.filter(user=moderator, kind__in=kinds).delete()
