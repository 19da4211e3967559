from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Literal, NotRequired, TypedDict, cast

from django.utils.translation import gettext as _
from msgspec import Struct
from ninja import Query, Router

from boardgames.accounts.models import User
from boardgames.api.bearer import TokenRequest, require_good_name
from boardgames.api.refusals import ClosedToPrograms, Missing
from boardgames.api.routes.parts import Id, IsBot, Name, Pace, PageNumber, Pages
from boardgames.tournaments import changing, entering, overview
from boardgames.tournaments.models import Bots, Format, State, Status, Tournament
from boardgames.tournaments.pages import exports, listing
from boardgames.web.paging import page_of
from games.match_json import about

router = Router(tags=["Tournaments"])

_A_PAGE = 50
_Which = Annotated[
    Literal["open", "playing", "over"] | None,
    Query(description="By default, all that are unfinished."),
]


class TournamentJson(Struct, frozen=True):
    id: Id
    name: Annotated[str, about("As its organiser wrote it.")]
    status: Annotated[Status, about("It is `open` until it starts.")]
    games: Annotated[list[str], about("Slugs. The rounds take them in turn.")]
    format: Annotated[Format, about("How its rounds are paired.")]
    pace: Pace
    seats: Annotated[int, about("At a table.")]
    rated: Annotated[bool, about("Whether its matches are.")]
    bots: Annotated[Bots, about("With `none`, no token can enter it.")]
    starts: Annotated[datetime | None, about("Null if its organiser starts it.")]
    entry: Annotated[State | None, about("Yours, if any. `present` is entered.")]


class TournamentsJson(Struct, frozen=True):
    tournaments: Annotated[list[TournamentJson], about("The public ones, and your own.")]
    pages: Pages


class PairingJson(TypedDict):
    match: Annotated[str | None, about("Its id. Null until it starts, and on a real board.")]
    players: Annotated[list[str], about("The names, by seat.")]
    points: Annotated[list[float] | None, about("By seat. Null until it is decided.")]


class RoundJson(TypedDict):
    tables: Annotated[list[PairingJson], about("In order.")]
    byes: Annotated[list[str], about("The names of those who had no table.")]


class PlaceJson(TypedDict):
    rank: Annotated[int, about("Counted from 1.")]
    player: Name
    points: Annotated[float, about("From tables and byes.")]
    buchholz: Annotated[float, about("The first tie-break.")]
    sonneborn_berger: Annotated[float, about("The second tie-break.")]
    bot: NotRequired[IsBot]


class StandingsJson(TypedDict):
    status: Annotated[Status, about("The tournament's.")]
    rounds: Annotated[list[RoundJson], about("Those that have begun.")]
    standings: Annotated[list[PlaceJson], about("The best first.")]
    bots: NotRequired[Annotated[Bots, about("Only where bots are admitted.")]]


def _found(code: str) -> Tournament:
    if code.isalnum() and (tournament := Tournament.objects.filter(code=code).first()):
        return tournament
    raise Missing(_("There is no such tournament."), code="no_such_tournament")


def _described(tournaments: Sequence[Tournament], player: User) -> list[TournamentJson]:
    own = player.entrants.filter(tournament__in=tournaments)
    entries = {entrant.tournament_id: State(entrant.state) for entrant in own}
    return [
        TournamentJson(
            id=one.code,
            name=one.name,
            status=Status(one.status),
            games=one.slugs,
            format=Format(one.format),
            pace=one.pace_text,
            seats=one.seat_count,
            rated=one.rated,
            bots=Bots(one.bots),
            starts=one.starts_at,
            entry=entries.get(one.pk),
        )
        for one in tournaments
    ]


@router.get("tournaments", summary="Tournaments")
def list_tournaments(
    request: TokenRequest, status: _Which = None, page: PageNumber = 1
) -> TournamentsJson:
    player, statuses = request.user, [status] if status else []
    rows = listing.over(player) if status == "over" else listing.unfinished(player, *statuses)
    found = page_of(request, rows, _A_PAGE)
    return TournamentsJson(_described(found.rows, player), found.pages)


@router.get("tournaments/{code}", summary="A tournament")
def read_tournament(request: TokenRequest, code: str) -> TournamentJson:
    return _described([_found(code)], request.user)[0]


@router.get("tournaments/{code}/standings", summary="Its rounds and standings")
def read_standings(request: TokenRequest, code: str) -> StandingsJson:
    return cast(StandingsJson, exports.to_json(overview.of(_found(code))))


@router.post("tournaments/{code}/join", summary="Enter, or come back")
def join_tournament(request: TokenRequest, code: str) -> TournamentJson:
    """Its matches start by themselves, so keep the stream open.

    Refusals: `closed_to_programs`, `bots_only`, `removed`, `barred`, `must_rename`,
    `too_many_bots`, `tournament_full`, `already_started`, `tournament_over`,
    `tournament_cancelled`.
    """
    if not _found(code).admits_bots:
        raise ClosedToPrograms
    require_good_name(request.user)
    changing.count("entering", request.user)
    entering.join(code, request.user)
    return read_tournament(request, code)


@router.post("tournaments/{code}/withdraw", summary="Withdraw")
def withdraw_from_tournament(request: TokenRequest, code: str) -> TournamentJson:
    """A match in play goes on. Refusals: `tournament_over`, `tournament_cancelled`."""
    if not _found(code).admits_bots:
        raise ClosedToPrograms
    changing.count("entering", request.user)
    entering.withdraw(code, request.user)
    return read_tournament(request, code)
