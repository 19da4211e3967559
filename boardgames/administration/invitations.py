"""Who may sign up."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import User
from boardgames.administration.models import Invitation
from boardgames.audit import log
from boardgames.web.transactions import action

ISSUED = log.action("invitation", _("Made an invitation"))
REVOKED = log.action("invitation-revoked", _("Revoked an invitation"))


@action
def issue(actor: User, uses: int, days: int, note: str = "") -> Invitation:
    Invitation.objects.filter(until__lt=timezone.now()).delete()
    until = timezone.now() + timedelta(days=days)
    invitation = Invitation.objects.create(uses_left=uses, until=until, note=note)
    log.record(actor, ISSUED, subject=str(invitation), uses=uses, days=days)
    return invitation


@action
def revoke(actor: User, invitation: Invitation) -> None:
    if Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        log.record(actor, REVOKED, subject=str(invitation))


def spend(key: str) -> bool:
    return bool(Invitation.objects.usable().filter(key=key).update(uses_left=F("uses_left") - 1))


def refund(key: str) -> None:
    Invitation.objects.filter(key=key).update(uses_left=F("uses_left") + 1)
