"""Who is online, and whom a player follows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from boardgames.accounts import blocks
from boardgames.accounts.models import User
from boardgames.lobby.models import Follow
from boardgames.matches import presence


@dataclass(frozen=True)
class Person:
    player: User
    online: bool
    followed: bool


def players_online(viewer_id: int | None) -> QuerySet[User]:
    """Not the viewer, nor anyone parted from them. Those whom they follow come first."""
    follows = Follow.objects.filter(follower=viewer_id or 0, followed=OuterRef("pk"))
    return (
        User.objects.filter(pk__in=presence.since().values("user"), is_active=True)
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
