from typing import Annotated, Any

from msgspec import Struct
from ninja import Body, Header, Router

from boardgames.accounts.models import User
from boardgames.api import table_fields
from boardgames.api.bearer import TokenRequest, require_good_name
from boardgames.api.match_answer import match_json
from boardgames.api.routes.matches import open_match
from boardgames.api.routes.parts import GameFilter, Id, Pace, PageNumber, Pages, Slug
from boardgames.lobby import challenges, listing, tables
from boardgames.matches import starting
from boardgames.matches.models import Match
from boardgames.matches.scene import Scene
from boardgames.web import receipts
from boardgames.web.paging import page_of
from games.contract import Value
from games.match_json import MatchJson, about

router = Router(tags=["Tables"])

_Key = Annotated[
    str,
    Header(
        alias="Idempotency-Key",
        description="A header with any text of your own. For ten minutes, a repeat with the same"
        " text and body answers with the same match, and opens no other.",
    ),
]


class TableJson(Struct, frozen=True):
    id: Id
    game: Slug
    players: Annotated[list[str | None], about("The names, by seat. Null for a free seat.")]
    pace: Pace
    options: Annotated[dict[str, Value], about("The game's options, by name.")]
    lowest_rating: Annotated[int | None, about("Of those who may join.")]
    highest_rating: Annotated[int | None, about("Of those who may join.")]


class TablesJson(Struct, frozen=True):
    tables: Annotated[list[TableJson], about("Each host's newest comes before anyone's second.")]
    pages: Pages


def _table(match: Match) -> TableJson:
    names = {seat.number: seat.name for seat in match.seated}
    return TableJson(
        id=match.code,
        game=match.slug,
        players=[names.get(number) for number in range(match.seat_count)],
        pace=match.pace_text,
        options=match.options,
        lowest_rating=match.lowest_rating,
        highest_rating=match.highest_rating,
    )


@router.get("tables", summary="Open tables")
def list_tables(request: TokenRequest, game: GameFilter = "", page: PageNumber = 1) -> TablesJson:
    """Other people's public tables that are open to programs."""
    slug = table_fields.game_named(game).slug if game else None
    casual = listing.waiting_tables(slug, request.user.pk).filter(rated=False)
    found = page_of(request, casual, listing.MAX_TABLES)
    return TablesJson([_table(one) for one in found if not one.closed_to_programs], found.pages)


@router.post("tables", summary="Open a table, or challenge a player")
def open_table(request: TokenRequest, body: Body[dict[str, Any]], key: _Key = "") -> MatchJson:
    """With `bot`, the match starts at once. A public table with a live pace closes after two
    minutes unless its host is online, so keep the stream open.

    Refusals: `bad_terms`, `game_off`, `barred`, `must_rename`, `too_many_tables`,
    `too_many_matches`, `too_many_opened`, `too_many_challenges`.
    """
    host = request.user
    match = _opened_once(host, body, key) if key else _opened(host, body)
    return match_json(Scene.of(match), host.pk)


def _opened_once(host: User, body: dict[str, Any], key: str) -> Match:
    sent = receipts.Sent("table", host.pk, key, sorted(body.items()))
    with sent.alone():
        if code := sent.recall(str):
            return open_match(code)
        match = _opened(host, body)
        sent.keep(match.code)
        return match


def _opened(host: User, body: dict[str, Any]) -> Match:
    require_good_name(host)
    form = table_fields.valid_form(host, body)
    starting.require_play(form.game, host)
    if opponent := form.cleaned_data["opponent"]:
        return challenges.challenge(form.game, host, opponent, form.terms(), form.side)
    return tables.open_table(form.game, host, form.terms(), side=form.side)


@router.post("matches/{code}/join", summary="Take a seat, or accept a challenge")
def join(request: TokenRequest, code: str) -> MatchJson:
    """The last seat starts the match. Joining twice does no harm.

    Refusals: `table_full`, `table_cancelled`, `not_invited`, `no_seat_available`, `game_off`,
    `barred`, `must_rename`, `too_many_tables`, `too_many_matches`.
    """
    open_match(code)
    require_good_name(request.user)
    return match_json(tables.join(code, request.user), request.user.pk)


@router.post("matches/{code}/decline", summary="Decline a challenge")
def decline(request: TokenRequest, code: str) -> MatchJson:
    """Refusals: `not_invited`, `already_started`."""
    open_match(code)
    return match_json(challenges.decline(code, request.user), request.user.pk)


@router.post("matches/{code}/leave", summary="Leave a table that waits")
def leave(request: TokenRequest, code: str) -> MatchJson:
    """When its host leaves, the table is cancelled. Refusals: `no_seat`, `already_started`."""
    open_match(code)
    return match_json(tables.leave(code, request.user), request.user.pk)
