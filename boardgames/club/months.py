"""Each calendar month's table, in UTC and over all games.

A win against a member gives a point, and a shared win half of one, once every seat has moved.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.history.models import ANYONE, Entry
from boardgames.matches.models import Event, Seat
from boardgames.matches.outcome import Result

PAST_MONTHS = 12
PAST_KEPT_SECONDS = 600
BUSY_MONTH, BUSY_KEPT_SECONDS = 500, 60
"""From this many results on, adding them up would be most of the page's cost."""


@dataclass(frozen=True)
class Standing:
    place: int
    user_id: int
    points: float
    matches: int


def this_month() -> datetime:
    return _start_of(timezone.now())


def _start_of(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def table(month: datetime) -> list[Standing]:
    """Equal points go to whoever needed fewer matches. Beyond that, a place is shared."""
    members = Seat.objects.filter(match=OuterRef("match"), user__is_guest=False, user__is_bot=False)
    moves = Event.objects.filter(match=OuterRef("match"), seat=OuterRef("number"))
    entries = Entry.objects.filter(
        ~Exists(Seat.objects.filter(~Exists(moves), match=OuterRef("match"))),
        Exists(members.exclude(user=OuterRef("user"))),
        against=ANYONE,
        ended_at__gte=month,
        ended_at__lt=_start_of(month + timedelta(days=31)),
        user__is_guest=False,
        user__is_bot=False,
        user__is_active=True,
    ).exclude(Q(counts_as=Result.NONE) | Q(user__banned_until__gt=timezone.now()))
    sums = entries.values_list("user").annotate(
        wins=Count("pk", filter=Q(counts_as=Result.WIN)),
        shared=Count("pk", filter=Q(counts_as=Result.SHARED)),
        matches=Count("pk"),
    )
    merits = sorted((-(wins + shared / 2), matches, key) for key, wins, shared, matches in sums)
    places: dict[tuple[float, int], int] = {}
    return [
        Standing(places.setdefault((less, matches), number), key, abs(less), matches)
        for number, (less, matches, key) in enumerate(merits, start=1)
    ]


def current_table() -> list[Standing]:
    """In a busy month it may be a minute old, but never holds a banned or deleted player."""
    month = this_month()
    key = f"table-of-{month:%Y-%m}"
    kept: list[Standing] = cache.get(key, [])
    if kept and _eligible().filter(pk__in=[one.user_id for one in kept]).count() == len(kept):
        return kept
    standings = table(month)
    if kept or sum(one.matches for one in standings) >= BUSY_MONTH:
        cache.set(key, standings, BUSY_KEPT_SECONDS)
    return standings


def _eligible() -> QuerySet[User]:
    return User.objects.filter(is_active=True).exclude(banned_until__gt=timezone.now())


def past_winners() -> list[tuple[datetime, list[User], float]]:
    """The latest month first. A month that nobody won is left out."""
    key = f"winners-before-{this_month():%Y-%m}"
    found = cache.get_or_set(key, _winners_before, PAST_KEPT_SECONDS) or []
    keys = {one.user_id for _month, winners in found for one in winners}
    players = _eligible().in_bulk(keys)
    if keys - players.keys():
        cache.delete(key)
        found = _winners_before()
        players = User.objects.in_bulk({one.user_id for _month, some in found for one in some})
    return [
        (month, [players[one.user_id] for one in winners], winners[0].points)
        for month, winners in found
    ]


def _winners_before() -> list[tuple[datetime, list[Standing]]]:
    found, month = [], this_month()
    for _ in range(PAST_MONTHS):
        month = _start_of(month - timedelta(days=1))
        if winners := [one for one in table(month) if one.place == 1 and one.points]:
            found.append((month, winners))
    return found
