"""The list of members, as one viewer sees it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet, Subquery, prefetch_related_objects
from django.utils import timezone

from boardgames.accounts import blocks, membership
from boardgames.accounts.models import User
from boardgames.club.models import LastSeen
from boardgames.matches import presence
from boardgames.matches.models import Presence, Seat, Status, Visitor
from boardgames.ratings.models import Rating
from boardgames.web.transactions import action
from games.registry import Game, all_games


@dataclass(frozen=True)
class Member:
    player: User
    ratings: list[tuple[Game, Rating]]
    online: bool
    playing: bool
    last_seen: datetime | None


def listed_for(viewer: Visitor) -> QuerySet[User]:
    """Those online come first. Someone whom a block parts from the viewer never is."""
    visits = presence.since().exclude(user__in=blocks.parted_from(viewer.pk))
    members = User.objects.members().annotate(is_online=Exists(visits.filter(user=OuterRef("pk"))))
    return members.select_related("last_seen", "admission").order_by("-is_online", "folded_name")


def described(players: Iterable[Any], viewer: Visitor) -> list[Member]:
    """Some of `listed_for`."""
    players = list(players)
    prefetch_related_objects(players, "ratings")
    playing = _at_a_board([player.pk for player in players if player.is_online])
    parted = blocks.parted_from(viewer.pk)
    told = [one for one in players if one.pk not in parted and membership.is_member(viewer)]
    last_seen = _last_seen(told)
    return [
        Member(one, _ratings(one), one.is_online, one.pk in playing, last_seen.get(one.pk))
        for one in players
    ]


def _ratings(player: User) -> list[tuple[Game, Rating]]:
    by_game = {rating.slug: rating for rating in player.ratings.all() if rating.matches}
    return [(game, by_game[game.slug]) for game in all_games() if game.slug in by_game]


def _at_a_board(user_ids: list[int]) -> set[int | None]:
    there = presence.since().filter(user=OuterRef("user"), place=OuterRef("match__code"))
    seats = Seat.objects.filter(user__in=user_ids, ended_at=None, match__status=Status.PLAYING)
    return set(seats.filter(Exists(there)).values_list("user", flat=True))


def _latest_visits(user_ids: Iterable[int]) -> dict[int, datetime]:
    visits = Presence.objects.filter(user__in=user_ids)
    return dict(visits.values_list("user").annotate(Max("until")))


def _last_seen(players: list[User]) -> dict[int, datetime]:
    visits, found = _latest_visits([player.pk for player in players]), {}
    for player in players:
        stored = getattr(player, "last_seen", None) or LastSeen()
        known = (visits.get(player.pk), stored.at, player.last_login, player.date_joined)
        if not stored.hidden:
            found[player.pk] = min(max(filter(None, known)), timezone.now())
    return found


def hides_last_seen(player: Visitor) -> bool:
    return LastSeen.objects.filter(user=player.pk or 0, hidden=True).exists()


@action
def hide_last_seen(player: User, *, hidden: bool) -> None:
    LastSeen.objects.update_or_create(user=player, defaults={"hidden": hidden, "at": None})


def note_visits() -> None:
    """Keep the end of each member's latest visit, unless they hide it."""
    visits = Presence.objects.filter(user=OuterRef("pk"))
    new = User.objects.members().filter(Exists(visits), last_seen=None).values_list("pk", flat=True)
    LastSeen.objects.bulk_create(
        [LastSeen(user_id=key) for key in new], batch_size=500, ignore_conflicts=True
    )
    latest = Subquery(visits.order_by("-until").values("until")[:1])
    LastSeen.objects.filter(Exists(visits), hidden=False).update(at=latest)
