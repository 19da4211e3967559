"""Claiming a case, letting it go, and closing it."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.matches.outcome import Ending
from boardgames.moderation import logged, notices, powers, staff, standing
from boardgames.moderation.models import Case, Kind
from boardgames.notifications.notifying import notify_all
from boardgames.web.refusals import Outdated
from boardgames.web.transactions import action, afterwards, in_batches

CLAIM_LASTS = timedelta(minutes=30)


def hold(moderator: User, player: User) -> Case | None:
    """Win or renew the claim on the player's open case, if they have one."""
    now = timezone.now()
    cases = Case.objects.open().filter(player=player)
    free = Q(claimed_by=None) | Q(claimed_by=moderator) | Q(claimed_until__lte=now)
    won = cases.filter(free).update(claimed_by=moderator, claimed_until=now + CLAIM_LASTS)
    case = cases.first()
    if case and not won:
        raise Outdated(
            _("%(name)s has claimed this case.") % {"name": case.claimed_by}, code="case_claimed"
        )
    return case


def _hold_open(moderator: User, player: User) -> Case:
    powers.require_judge(moderator, player)
    if case := hold(moderator, player):
        return case
    raise Outdated(_("This case has already been closed."), code="case_closed")


@action
def claim(moderator: User, player: User) -> None:
    _hold_open(moderator, player)
    log.record(moderator, logged.CLAIMED, player)


@action
def release(moderator: User, player: User) -> None:
    held = Case.objects.open().filter(player=player, claimed_by=moderator)
    if held.update(claimed_by=None, claimed_until=None):
        log.record(moderator, logged.RELEASED, player)


@action
def close(moderator: User, player: User, note: str, *, last_read: int) -> Case:
    """`last_read` is the newest report that the moderator was shown."""
    player = standing.lock(player)
    case = _hold_open(moderator, player)
    if case.reports.filter(pk__gt=last_read).exists():
        raise Outdated(
            _("A new report has come in. Read it before you close the case."), code="new_report"
        )
    given = player.sanctions.standing().filter(created_at__gte=case.opened_at)
    amends = Q(kind=Kind.ANNUL, match__ending=Ending.FORFEITED)
    case.upheld = given.exclude(moderator=None).exclude(amends).exists()
    case.closed_at, case.note = timezone.now(), note
    case.save()
    log.record(moderator, logged.CLOSED if case.upheld else logged.DISMISSED, player, reason=note)
    _tell_of_the_end(case, upheld=case.upheld)
    return case


@receiver(pre_delete, sender=Case)
def _lapse(instance: Case, **kwargs: Any) -> None:
    """An open case goes with its player's account. One that a merge has emptied just goes."""
    if instance.closed_at is None:
        if instance.reports.exclude(reporter=None).exists():
            log.record(None, logged.LAPSED, instance.player)
        _tell_of_the_end(instance, upheld=False, gone=True)


def _tell_of_the_end(case: Case, **params: bool) -> None:
    staff.call_off(case)
    keys = set(case.reports.values_list("reporter", flat=True))
    tell = partial(notify_all, kind=notices.REPORT_CLOSED, key=str(case.pk), params=params)
    afterwards(lambda: in_batches(User.objects.filter(pk__in=keys), lambda some: tell(some)))
