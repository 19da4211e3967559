"""Tokens and bots follow their person's row, whichever page or command changes it.

One rule: whatever logs a person out on their other devices, or shuts them out, ends their tokens
and their bots'. Whoever had their login could have made one.
"""

from typing import Any

from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from boardgames.accounts.models import User
from boardgames.tokens import issuing
from boardgames.tokens.models import Token
from boardgames.web.signals import IsolatedSignal
from boardgames.web.transactions import action

ended_with_logins = IsolatedSignal()
"""Sent in a transaction, with `player`, if tokens went for a new password or a logging out."""

_LOGIN = frozenset({"password", "session_salt"})


@receiver(pre_save, sender=User)
def _note_a_new_login(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    saved = _LOGIN if update_fields is None else _LOGIN & update_fields
    if not saved or not instance.pk or instance.is_guest:
        return
    # A login may store a stronger hash of the same password, and only this private name tells
    # the two apart: see test_a_stronger_hash_of_the_same_password_ends_no_token.
    rehashed = vars(instance).get("_password") is None and instance.has_usable_password()
    if not (rehashed and update_fields == frozenset({"password"})):
        same = User.objects.filter(pk=instance.pk, **{n: getattr(instance, n) for n in saved})
        vars(instance)["_logins_ended"] = not same.exists()


@receiver(post_save, sender=User)
def _follow(
    instance: User, created: bool, update_fields: frozenset[str] | None, **kwargs: Any
) -> None:
    logins_ended = vars(instance).pop("_logins_ended", False)
    if created or instance.is_guest:
        return
    if instance.is_shut_out:
        issuing.end(Token.objects.kept_by(instance))
    elif logins_ended:
        _end_and_tell(instance)
    if update_fields and "is_active" in update_fields:
        for bot in instance.bots.exclude(is_active=instance.is_active).order_by("pk"):
            bot.is_active = instance.is_active
            bot.save(update_fields=["is_active"])


@action
def _end_and_tell(player: User) -> None:
    if tokens := Token.objects.kept_by(player):
        issuing.end(tokens)
        ended_with_logins.send(User, player=player)
