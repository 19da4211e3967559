"""What the lobby lists: the tables that anyone may join, and a player's own matches."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from boardgames.matches import wording
from boardgames.matches.models import Match, Status

MAX_TABLES = 50
MAX_OWN = 200


@dataclass(frozen=True)
class TableRow:
    """Drawn once, and shown to everyone whom it concerns."""

    players: frozenset[int | None]
    html: str


@dataclass(frozen=True)
class OwnMatch:
    match: Match
    others: list[str]
    terms: list[str]
    awaits_me: bool
    invitation: bool


def open_tables(slug: str | None = None) -> list[Match]:
    tables = Match.objects.filter(status=Status.WAITING, listed=True, invited=None)
    if slug:
        tables = tables.filter(slug=slug)
    return list(tables.order_by("-pk").with_players()[:MAX_TABLES])


def table_rows(tables: Iterable[Match]) -> list[TableRow]:
    return [
        TableRow(
            frozenset(seat.user_id for seat in match.seated),
            render_to_string("lobby/table.html", {"match": match, "terms": wording.terms(match)}),
        )
        for match in tables
    ]


def rows_for(user_id: int | None, rows: Iterable[TableRow]) -> SafeString:
    shown = (row.html for row in rows if user_id is None or user_id not in row.players)
    return mark_safe("".join(shown))


def own_matches(user_id: int) -> list[OwnMatch]:
    """Those that await the player first, and of those the one that has waited longest."""
    seated = Match.objects.filter(seats__user=user_id, seats__ended_at=None)
    invited = Match.objects.filter(invited=user_id, status=Status.WAITING)
    matches = {*seated.with_players()[:MAX_OWN], *invited.with_players()[:MAX_OWN]}
    rows = [_own_match(match, user_id) for match in matches]
    return sorted(rows, key=lambda row: (not row.awaits_me, row.match.changed_at))


def _own_match(match: Match, user_id: int) -> OwnMatch:
    own = next((seat for seat in match.seated if seat.user_id == user_id), None)
    return OwnMatch(
        match,
        others=[seat.name for seat in match.seated if seat != own],
        terms=wording.terms(match),
        awaits_me=own is None or own.number in match.to_move,
        invitation=own is None,
    )
