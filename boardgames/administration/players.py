"""What an administrator does for one player."""

from functools import partial
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import LogEntry
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.models import User
from boardgames.accounts.recovery.tokens import end_reset_links
from boardgames.administration import notices
from boardgames.audit import log
from boardgames.lobby import withdrawing
from boardgames.moderation import standing
from boardgames.moderation.models import Kind, Sanction
from boardgames.notifications.notifying import notify
from boardgames.web.refusals import NotAllowed, Outdated
from boardgames.web.transactions import action, afterwards

APPOINTED = log.action("appoint", _("Appointed a moderator"))
_MADE_ADMINISTRATOR = log.action("appoint-administrator", _("Appointed an administrator"))
DISMISSED = log.action("unappoint", _("Dismissed a moderator"))
TWO_FACTOR_RESET = log.action("two-factor-reset", _("Removed two-factor login"))
LINK_ISSUED = log.action("reset-link", _("Issued a password-reset link"))
RESCUED = log.action("rescue", _("Let an administrator back in, from the server"))


def _require_good_standing(player: User) -> None:
    """Locks the player, as a ban does."""
    present = User.objects.locked([player.pk])[player.pk]
    if present.is_bot:
        raise NotAllowed(str(_("A bot cannot log in or be on the staff.")), code="bot")
    if present.is_banned:
        raise Outdated(str(_("This player is banned. Lift the ban first.")), code="banned")
    if not present.is_active:
        refusal = _("This account is deactivated. Reactivate it first.")
        raise Outdated(str(refusal), code="deactivated")


@action
def set_moderator(actor: User, player: User, moderator: bool) -> None:
    if moderator:
        _require_good_standing(player)
    if player.is_moderator != moderator:
        player.is_moderator = moderator
        player.save(update_fields=["is_moderator"])
        log.record(actor, APPOINTED if moderator else DISMISSED, player)


@action
def appoint_administrator(actor: User, player: User) -> None:
    _require_good_standing(player)
    player.refresh_from_db()
    if not player.is_superuser:
        player.is_superuser = player.is_staff = True
        player.save(update_fields=["is_superuser", "is_staff"])
        log.record(actor, _MADE_ADMINISTRATOR, player)


@action
def reset_two_factor(actor: User | None, player: User) -> None:
    if Authenticator.objects.filter(user=player).delete()[0]:
        log.record(actor, TWO_FACTOR_RESET, player)
        notify(player.pk, notices.TWO_FACTOR_RESET)


@action
def reset_path(actor: User | None, player: User) -> str:
    """It works once, and ends all earlier ones. The log says that it was issued, not what it is."""
    _require_good_standing(player)
    end_reset_links(player)
    notify(player.pk, notices.LINK_ISSUED)
    log.record(actor, LINK_ISSUED, player)
    parts = {
        "uidb36": user_pk_to_url_str(player),
        "key": default_token_generator.make_token(player),
    }
    return reverse("account_reset_password_from_key", kwargs=parts)


@action
def rescue(player: User) -> str:
    """Make a player an administrator whom nothing keeps out. Returns a password-reset path."""
    Sanction.objects.in_force().filter(player=player, kind=Kind.BAN).update(
        undone_at=timezone.now()
    )
    standing.derive(player)
    player.is_active = player.is_staff = player.is_superuser = True
    player.save(update_fields=["is_active", "is_staff", "is_superuser"])
    log.record(None, RESCUED, player)
    reset_two_factor(None, player)
    return reset_path(None, player)


@receiver(post_save, sender=LogEntry)
def withdraw_the_deactivated(instance: Any, **kwargs: Any) -> None:
    """An account that the Django admin deactivates must leave no opponent waiting."""
    if instance.content_type and instance.content_type.model_class() is User:
        key = instance.object_id or 0
        for player in User.objects.filter(Q(pk=key) | Q(owner=key), is_active=False):
            afterwards(partial(withdrawing.from_everything, player))
