"""Brings a player's new name to the open pages of their matches."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches import presence
from boardgames.matches.changing import locked, publish
from boardgames.matches.live.sockets import tell_viewers
from boardgames.matches.models import Match
from boardgames.web.transactions import retrying

_STILL_WATCHED = timedelta(minutes=10)


@receiver(pre_save, sender=User)
def _redraw_if_renamed(instance: User, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """`User.save` stores a name in a transaction, so nothing is redrawn if that fails."""
    may_differ = instance.pk and (update_fields is None or "username" in update_fields)
    stored = User.objects.filter(pk=instance.pk)
    if may_differ and stored.exclude(username=instance.username).exists():
        # After the commit, as no match may be locked after a player.
        transaction.on_commit(lambda: _redraw_matches(instance.pk), robust=True)


def _redraw_matches(user_id: int) -> None:
    watched = (
        Q(ended_at=None)
        | Q(ended_at__gt=timezone.now() - _STILL_WATCHED)
        | Q(code__in=presence.since().values("place"))
    )
    for code in list(
        Match.objects.filter(watched, seats__user=user_id).values_list("code", flat=True)
    ):
        _redraw(code)


@retrying
def _redraw(code: str) -> None:
    with locked(code) as match:
        publish(match, list(match.events.all()))  # The whole log, whose lines hold the name.
        tell_viewers(code, [seat.user_id for seat in match.seated if seat.user_id], "chat")
