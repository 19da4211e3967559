"""Mails a player's confirmed address when a way into their account changes."""

from typing import Any

from allauth.account import signals
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.mfa import signals as two_factor
from allauth.mfa.models import Authenticator
from django.dispatch import receiver
from django.utils import translation

from boardgames.accounts.models import User
from boardgames.accounts.recovery.addresses import confirmed_address


def alert(player: User, change: str, *, to: str | None = None, address: str = "") -> None:
    """`change` names a sentence in the mail's template, which may speak of an `address`."""
    if to := to or confirmed_address(player):
        context = {"user": player, "change": change, "address": address}
        with translation.override(player.language or translation.get_language()):
            get_adapter().send_mail("accounts/email/alert", to, context)


@receiver(signals.email_changed)
def _address_replaced(
    user: User, from_email_address: EmailAddress | None, to_email_address: EmailAddress, **_: Any
) -> None:
    if from_email_address and from_email_address.verified:
        alert(user, "address_replaced", to=from_email_address.email, address=to_email_address.email)


@receiver(signals.email_removed)
def _address_removed(user: User, email_address: EmailAddress, **_: Any) -> None:
    if email_address.verified:
        alert(user, "address_removed", to=email_address.email)


@receiver([signals.password_changed, signals.password_reset, signals.password_set])
def _password_changed(user: User, **_: Any) -> None:
    alert(user, "password")


@receiver(two_factor.authenticator_added)
def _two_factor_on(user: User, authenticator: Authenticator, **_: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        alert(user, "two_factor_on")


@receiver(two_factor.authenticator_removed)
def _two_factor_off(user: User, authenticator: Authenticator, **_: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        alert(user, "two_factor_off")
