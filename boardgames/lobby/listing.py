"""What the lobby lists: the tables that anyone may join, matches to watch, and a player's own."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import prefetch_related_objects
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from boardgames.accounts import blocks
from boardgames.accounts.models import Policy
from boardgames.lobby.models import Decline
from boardgames.matches.models import Match, Seat, Status
from boardgames.matches.pages import wording
from boardgames.matches.storage import sitetime
from boardgames.ratings.models import Rating

MAX_TABLES = 50
MAX_OWN = 200
MAX_DECLINES = 3
DECLINE_SHOWN = timedelta(days=1)


@dataclass(frozen=True)
class TableRow:
    """Drawn once, and shown to everyone whom it concerns."""

    hidden_from: frozenset[int]
    """Its own players, and all whom a block parts from one of them."""
    html: str


@dataclass(frozen=True)
class OwnMatch:
    match: Match
    others: list[str]
    terms: list[str]
    awaits_me: bool
    invitation: bool
    awaited: list[str]
    """Those whom the player's table keeps a seat for."""
    deadline: datetime | None
    """When the next turn-based move is due."""
    first_move_due: bool
    """Whether a live match has started, and the player has not moved in it."""


def open_tables(slug: str | None = None) -> list[Match]:
    tables = Match.objects.filter(status=Status.WAITING, listed=True, invited=None)
    tables = tables.exclude(slug__in=Policy.current().games_off)
    if slug:
        tables = tables.filter(slug=slug)
    return list(tables.order_by("-created_at").with_players()[:MAX_TABLES])


def table_rows(tables: Sequence[Match]) -> list[TableRow]:
    ratings = host_ratings(tables)
    players = {match: {seat.user_id for seat in match.seated if seat.user_id} for match in tables}
    parted = blocks.parted_from_each({user_id for seated in players.values() for user_id in seated})
    return [
        TableRow(
            frozenset(players[match]).union(*(parted[user_id] for user_id in players[match])),
            render_to_string(
                "lobby/table.html",
                {"match": match, "terms": wording.terms(match), "rating": ratings.get(match.pk)},
            ),
        )
        for match in tables
    ]


def host_ratings(tables: Sequence[Match]) -> dict[int, str]:
    """By table. A guest has none."""
    stored = Rating.objects.filter(user__in={match.host_id for match in tables})
    ratings = {(rating.user_id, rating.slug): rating for rating in stored}
    return {
        match.pk: str(ratings.get((match.host_id, match.slug)) or Rating())
        for match in tables
        for seat in match.seated
        if seat.user and seat.user_id == match.host_id and not seat.user.is_guest
    }


def rating_range(match: Match) -> str:
    limits = {"lowest": match.lowest_rating, "highest": match.highest_rating}
    if match.lowest_rating and match.highest_rating:
        return _("Ratings %(lowest)s to %(highest)s") % limits
    if match.lowest_rating:
        return _("Ratings from %(lowest)s") % limits
    return _("Ratings up to %(highest)s") % limits if match.highest_rating else ""


def watchable(viewer_id: int | None, limit: int) -> list[tuple[Match, list[str]]]:
    """Other people's public matches with their terms, the latest to have changed first."""
    matches = Match.objects.filter(status=Status.PLAYING, listed=True)
    if viewer_id:
        matches = matches.exclude(seats__user__in={viewer_id, *blocks.parted_from(viewer_id)})
    latest = matches.order_by("-changed_at").with_players()[:limit]
    return [(match, wording.terms(match)) for match in latest]


def declines(host_id: int) -> list[Decline]:
    recent = Decline.objects.filter(at__gt=timezone.now() - DECLINE_SHOWN, host=host_id)
    return list(recent.select_related("match", "player").order_by("-at")[:MAX_DECLINES])


def next_match(user_id: int, after: str) -> Match | None:
    """The match, other than `after`, in which the player's time runs out soonest."""
    seats = Seat.objects.filter(user=user_id, ended_at=None).select_related("match")
    awaited = [s for s in seats if s.number in s.match.to_move and s.match.code != after.strip()]
    return min(awaited, key=_deadline).match if awaited else None


def _deadline(seat: Seat) -> float:
    return seat.match.clock.deadlines[seat.number] or math.inf


def rows_for(user_id: int | None, rows: Iterable[TableRow]) -> SafeString:
    shown = (row.html for row in rows if user_id not in row.hidden_from)
    return mark_safe("".join(shown))


def own_matches(user_id: int) -> list[OwnMatch]:
    """Those that await the player first, and of those the one that has waited longest."""
    seated = Match.objects.filter(seats__user=user_id, seats__ended_at=None)
    invited = Match.objects.filter(invited=user_id, status=Status.WAITING)
    matches = {*seated.with_players()[:MAX_OWN], *invited.with_players()[:MAX_OWN]}
    prefetch_related_objects([m for m in matches if m.status == Status.WAITING], "invited")
    rows = [_own_match(match, user_id) for match in matches]
    return sorted(rows, key=lambda row: (not row.awaits_me, row.match.changed_at))


def _own_match(match: Match, user_id: int) -> OwnMatch:
    own = next((seat for seat in match.seated if seat.user_id == user_id), None)
    playing = match.status == Status.PLAYING
    return OwnMatch(
        match,
        others=[seat.name for seat in match.seated if seat != own],
        terms=wording.terms(match),
        awaits_me=own is None or own.number in match.to_move,
        invitation=own is None,
        awaited=_awaited(match) if own and match.status == Status.WAITING else [],
        deadline=_next_move_due(match) if playing and match.pace.days else None,
        first_move_due=bool(
            own and playing and match.pace.bank and not match.moves_made[own.number]
        ),
    )


def _awaited(match: Match) -> list[str]:
    return [user.username for user in match.invited.all() if not match.seat_of(user)]


def _next_move_due(match: Match) -> datetime | None:
    if match.flag_at is None:
        return None
    return timezone.now() + timedelta(seconds=match.flag_at - sitetime.now())
