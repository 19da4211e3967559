"""What the lobby lists: the tables that anyone may join, matches to watch, and a player's own."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, QuerySet, Window, prefetch_related_objects
from django.db.models.functions import Coalesce, RowNumber
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from boardgames.accounts import blocks
from boardgames.accounts.models import Policy
from boardgames.lobby import admission
from boardgames.lobby.models import Decline
from boardgames.matches import timing
from boardgames.matches.company import with_a_person
from boardgames.matches.models import Match, MatchQuerySet, Seat, Status
from boardgames.matches.pages import wording
from boardgames.matches.storage import sitetime
from boardgames.ratings.models import Rating
from boardgames.web import compiled
from boardgames.web.paging import Excerpt

MAX_TABLES = 50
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
    paused_until: datetime | None = None
    """The end of the holiday that holds up the next move."""


def waiting_tables(slug: str | None = None, viewer_id: int | None = None) -> QuerySet[Match]:
    """Each host's newest comes before anyone's second, so that nobody can crowd the others out.

    People's tables come before those of bots, and one owner's bots count as one host.
    """
    tables = Match.objects.filter(status=Status.WAITING, listed=True, invited=None)
    tables = tables.exclude(slug__in=Policy.current().games_off)
    if slug:
        tables = tables.filter(slug=slug)
    of_its_host = Window(
        RowNumber(),
        partition_by=(Coalesce("host__owner", "host"), F("host__is_bot")),
        order_by=("-created_at", "pk"),
    )
    ranked = _of_others(tables, viewer_id).annotate(of_its_host=of_its_host)
    return ranked.order_by("host__is_bot", "of_its_host", "-created_at", "pk").with_players()


def _of_others(matches: MatchQuerySet, viewer_id: int | None) -> MatchQuerySet:
    if not viewer_id:
        return matches
    seats = Seat.objects.filter(user__in={viewer_id, *blocks.parted_from(viewer_id)}, ended_at=None)
    return matches.exclude(pk__in=seats.values("match"))


def open_tables(slug: str | None = None) -> list[Match]:
    return list(waiting_tables(slug)[:MAX_TABLES])


def first_rows(tables: Sequence[Match], slug: str | None = None) -> list[TableRow]:
    """From one more table than is shown, which becomes a link to all of them."""
    rows = table_rows(tables[:MAX_TABLES])
    if len(tables) > MAX_TABLES:
        link = render_to_string("lobby/more_tables.html", {"slug": slug})
        rows.append(TableRow(frozenset(), link))
    return rows


def first_tables(slug: str | None = None) -> list[Match]:
    if not _any_waiting():
        return []  # Asked first, as ranking them is a long query.
    return list(waiting_tables(slug)[: MAX_TABLES + 1])


@compiled.query
def _any_waiting() -> QuerySet[Match, tuple[int]]:
    return Match.objects.filter(status=Status.WAITING, listed=True).order_by().values_list("pk")[:1]


def table_rows(tables: Sequence[Match]) -> list[TableRow]:
    if not tables:
        return []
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
    """By table. A guest or a bot has none."""
    stored = Rating.objects.filter(user__in={match.host_id for match in tables})
    ratings = {(rating.user_id, rating.slug): rating for rating in stored}
    return {
        match.pk: str(ratings.get((match.host_id, match.slug)) or Rating())
        for match in tables
        for seat in match.seated
        if seat.user and seat.user_id == match.host_id and admission.may_play_rated(seat.user)
    }


def rating_range(match: Match) -> str:
    limits = {"lowest": match.lowest_rating, "highest": match.highest_rating}
    if match.lowest_rating and match.highest_rating:
        return _("Ratings %(lowest)s to %(highest)s") % limits
    if match.lowest_rating:
        return _("Ratings from %(lowest)s") % limits
    return _("Ratings up to %(highest)s") % limits if match.highest_rating else ""


def matches_to_watch(viewer_id: int | None, order: Sequence[str] = ()) -> QuerySet[Match]:
    """Other people's public matches, by default the newest first, which moves do not change.

    Those among bots alone come last.
    """
    matches = _of_others(Match.objects.filter(status=Status.PLAYING, listed=True), viewer_id)
    return matches.order_by(with_a_person().desc(), *order, "-pk").with_names()


def with_terms(matches: Iterable[Match]) -> list[tuple[Match, list[str]]]:
    return [(match, wording.terms(match)) for match in matches]


def watchable(viewer_id: int | None, limit: int) -> list[tuple[Match, list[str]]]:
    """The latest to have changed."""
    return with_terms(matches_to_watch(viewer_id, ["-changed_at"])[:limit])


def declines(host_id: int) -> Excerpt:
    recent = Decline.objects.filter(at__gt=timezone.now() - DECLINE_SHOWN, host=host_id)
    return Excerpt(recent.prefetch_related("match", "player").order_by("-at", "-pk"), MAX_DECLINES)


def next_match(user_id: int, after: str) -> Match | None:
    """Those that await the player form a ring, by deadline. Any other match leads to its start."""
    seats = Seat.objects.filter(user=user_id, ended_at=None).select_related("match")
    awaited = [seat for seat in seats if seat.number in seat.match.to_move]
    ring = [seat.match for seat in sorted(awaited, key=lambda seat: (_deadline(seat), seat.pk))]
    codes = [match.code for match in ring]
    if after.strip() in codes:
        place = codes.index(after.strip())
        ring = ring[place + 1 :] + ring[:place]
    return ring[0] if ring else None


def _deadline(seat: Seat) -> float:
    return seat.match.clock.deadlines[seat.number] or math.inf


def rows_for(user_id: int | None, rows: Iterable[TableRow]) -> SafeString:
    shown = (row.html for row in rows if user_id not in row.hidden_from)
    return mark_safe("".join(shown))


def own_keys(user_id: int) -> list[int]:
    """Those that await the player first, and of those the one that has waited longest."""
    order = {key: (False, changed) for key, changed in _invitations(user_id)}
    for key, number, to_move, changed in _seats(user_id):
        order[key] = number not in to_move, changed
    return sorted(order, key=lambda key: (order[key], key))


@compiled.query
def _invitations(user_id: int) -> QuerySet[Match, tuple[int, datetime]]:
    invited = Match.objects.filter(invited=user_id, status=Status.WAITING)
    return invited.values_list("pk", "changed_at")


@compiled.query
def _seats(user_id: int) -> QuerySet[Seat, tuple[int, int, list[int], datetime]]:
    seats = Seat.objects.filter(user=user_id, ended_at=None)
    return seats.values_list("match", "number", "match__to_move", "match__changed_at")


def own_rows(user_id: int, keys: list[int]) -> list[OwnMatch]:
    matches = Match.objects.with_names().in_bulk(keys)
    prefetch_related_objects([m for m in matches.values() if m.status == Status.WAITING], "invited")
    return [_own_match(matches[key], user_id) for key in keys if key in matches]


def own_matches(user_id: int) -> list[OwnMatch]:
    return own_rows(user_id, own_keys(user_id))


def _own_match(match: Match, user_id: int) -> OwnMatch:
    own = next((seat for seat in match.seated if seat.user_id == user_id), None)
    playing = match.status == Status.PLAYING
    return OwnMatch(
        match,
        others=[str(seat) for seat in match.seated if seat != own],
        terms=wording.terms(match),
        awaits_me=own is None or own.number in match.to_move,
        invitation=own is None,
        awaited=_awaited(match) if own and match.status == Status.WAITING else [],
        deadline=_next_move_due(match) if playing and match.pace.days else None,
        first_move_due=bool(
            own and playing and match.pace.bank and not match.moves_made[own.number]
        ),
        paused_until=_paused_until(match) if match.paused_until else None,
    )


def _awaited(match: Match) -> list[str]:
    return [str(user) for user in match.invited.all() if not match.seat_of(user)]


def _paused_until(match: Match) -> datetime | None:
    seconds = min((timing.holiday_left(match, seat) for seat in match.to_move), default=0)
    return timezone.now() + timedelta(seconds=seconds) if seconds else None


def _next_move_due(match: Match) -> datetime | None:
    if match.flag_at is None:
        return None
    return timezone.now() + timedelta(seconds=match.flag_at - sitetime.now())
