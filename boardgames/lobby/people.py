"""Who is online, whom a player follows, and the bots that they can challenge."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.utils import timezone

from boardgames.accounts import blocks
from boardgames.accounts.models import Policy, User
from boardgames.lobby.models import Follow
from boardgames.matches import presence
from boardgames.web import compiled


@dataclass(frozen=True)
class Person:
    player: User
    online: bool
    followed: bool


def players_online(viewer_id: int | None) -> QuerySet[User]:
    """No bot, not the viewer, nor anyone parted from them. Those whom they follow come first."""
    follows = Follow.objects.filter(follower=viewer_id or 0, followed=OuterRef("pk"))
    return (
        User.objects.filter(pk__in=presence.since().values("user"), is_active=True, is_bot=False)
        .exclude(pk__in={viewer_id or 0, *blocks.parted_from(viewer_id)})
        .annotate(is_followed=Exists(follows))
        .order_by("-is_followed", "folded_name")
    )


def as_people(players: Iterable[Any]) -> list[Person]:
    """Some of `players_online`."""
    return [Person(player, online=True, followed=player.is_followed) for player in players]


def online(viewer_id: int | None, limit: int) -> list[Person]:
    return as_people(players_online(viewer_id)[:limit])


def followed_by(viewer_id: int) -> list[Person]:
    players = (
        User.objects.filter(followers__follower=viewer_id)
        .annotate(is_online=Exists(presence.since().filter(user=OuterRef("pk"))))
        .order_by("-is_online", "folded_name")
    )
    return [Person(player, online=player.is_online, followed=True) for player in players]


def bots(viewer_id: int | None) -> QuerySet[Any]:
    """The bot accounts that the viewer can challenge, with `is_online`. Those online come first."""
    if not (Policy.current().api_allowed and _any_bot()):
        return User.objects.annotate(is_online=Value(False)).none()
    now = timezone.now()
    return (
        _bot_accounts()
        .exclude(Q(banned_until__gt=now) | Q(barred_until__gt=now))
        .exclude(pk__in={viewer_id or 0, *blocks.parted_from(viewer_id)})
        .annotate(is_online=Exists(presence.since().filter(user=OuterRef("pk"))))
        .select_related("owner")
        .order_by("-is_online", "folded_name")
    )


def _bot_accounts() -> QuerySet[User]:
    # A range of owners, as SQLite uses no index for “is not null”.
    return User.objects.filter(owner__gt=0, is_active=True)


@compiled.query
def _any_bot() -> QuerySet[User, tuple[int]]:
    return _bot_accounts().values_list("pk")[:1]
