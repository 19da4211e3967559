"""What a player is told when a way into their account changes, mostly by an administrator."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.accounts.signals import password_set_by_staff, renamed
from boardgames.notifications.kinds import Kind, register
from boardgames.notifications.models import Notification
from boardgames.notifications.notifying import notify
from boardgames.tokens.following import ended_with_logins


def _account(notice: Notification) -> str:
    return reverse("accounts:home")


def _renamed(notice: Notification) -> str:
    names: dict[str, str] = notice.params
    return _("An administrator changed your name from %(former)s to %(name)s.") % names


def _password_set(notice: Notification) -> str:
    return _("An administrator set a new password for your account.")


def _link_issued(notice: Notification) -> str:
    return _("An administrator made a link that sets a new password for your account.")


def _two_factor_reset(notice: Notification) -> str:
    return _("An administrator turned off your two-factor login.")


def _tokens_ended(notice: Notification) -> str:
    return _(
        "Your tokens, and those of your bots, were revoked by a new password or by logging out"
        " everywhere. Make new ones on your account page."
    )


_RENAMED = register(Kind("renamed", _renamed, path=_account))
_PASSWORD_SET = register(Kind("password-set", _password_set, path=_account, urgent=True))
LINK_ISSUED = register(Kind("reset-link", _link_issued, path=_account, urgent=True))
TWO_FACTOR_RESET = register(Kind("two-factor-reset", _two_factor_reset, path=_account, urgent=True))
_TOKENS_ENDED = register(Kind("tokens-ended", _tokens_ended, path=_account, mailed=False))


@receiver(renamed)
def _tell_of_the_name(player: User, former: str, **kwargs: Any) -> None:
    notify(player.pk, _RENAMED, params={"former": former, "name": player.username})


@receiver(password_set_by_staff)
def _tell_of_the_password(player: User, **kwargs: Any) -> None:
    notify(player.pk, _PASSWORD_SET)


@receiver(ended_with_logins)
def _tell_of_the_tokens(player: User, **kwargs: Any) -> None:
    notify(player.pk, _TOKENS_ENDED)
