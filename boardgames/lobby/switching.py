"""What follows when one of the site's switches is turned off or on."""

from contextlib import suppress
from typing import Any

from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from boardgames.accounts.models import Policy
from boardgames.lobby import seeking, tables
from boardgames.lobby.models import Seek
from boardgames.matches.changing import locked
from boardgames.matches.live.sockets import MEMBERS_ONLY
from boardgames.matches.models import Closure, Match, Status
from boardgames.realtime import broadcast
from boardgames.realtime.hub import EVERYONE
from boardgames.web.transactions import afterwards, retrying

_SWITCHES = (
    "games_off",
    "guests_allowed",
    "chat_allowed",
    "registration",
    "members_only",
    "club_chat",
    "api_allowed",
)


@receiver(pre_save, sender=Policy)
def _note_the_switches(instance: Policy, **kwargs: Any) -> None:
    stored = Policy.objects.first() or Policy()
    changed = any(getattr(stored, name) != getattr(instance, name) for name in _SWITCHES)
    vars(instance)["_switched"] = changed


@receiver(post_save, sender=Policy)
def _follow_the_switches(instance: Policy, **kwargs: Any) -> None:
    if vars(instance).pop("_switched"):
        broadcast.after_commit(EVERYONE, "switches", MEMBERS_ONLY if instance.members_only else b"")
        afterwards(end_waits)


def end_waits() -> None:
    """Close the tables and queues of the games that are off. Matches in play go on."""
    # Not the cached row, by which a game that is on again may still be off.
    off = (Policy.objects.first() or Policy()).games_off
    waiting = Match.objects.filter(status=Status.WAITING, slug__in=off)
    for code in list(waiting.values_list("code", flat=True)):
        _close(code)
    for seek in Seek.objects.filter(slug__in=off, match=None):
        seeking.end_for_game_off(seek)


@retrying
def _close(code: str) -> None:
    with suppress(Match.DoesNotExist), locked(code) as match:
        if match.status == Status.WAITING:
            tables.cancel(match, Closure.GAME_OFF)
