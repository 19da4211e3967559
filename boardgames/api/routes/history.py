from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict, cast

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec import Struct
from ninja import Field, Query, Router, Schema

from boardgames.api.bearer import TokenRequest
from boardgames.api.bodies import require_valid
from boardgames.api.routes.matches import open_match
from boardgames.api.routes.parts import Id, IsBot, Name, Pace, Slug
from boardgames.api.routes.players import player_named
from boardgames.history.paging import page_of
from boardgames.history.search import PagingForm, SearchForm
from boardgames.matches.models import Match, Status
from boardgames.matches.outcome import Ending, Result
from boardgames.matches.storage.records import record_of
from boardgames.web.refusals import Outdated
from games.contract import Value
from games.match_json import about

router = Router(tags=["Finished matches"])


class SeatJson(Struct, frozen=True):
    name: Name
    bot: IsBot
    score: Annotated[int | None, about("At the end.")]
    rank: Annotated[int | None, about("Counted from 1. Null where there is no result.")]
    counts_as: Annotated[Result, about("What it adds to the player's tally.")]
    rating: Annotated[int | None, about("Before the match.")]
    rating_change: Annotated[int | None, about("Null unless it counts in ratings.")]


class FinishedJson(Struct, frozen=True):
    id: Id
    game: Slug
    pace: Pace
    ended: Annotated[datetime, about("In UTC.")]
    ending: Annotated[Ending, about("`rules` if it was played to the end.")]
    rated: Annotated[bool, about("Whether it counts in ratings now.")]
    annulled: Annotated[bool, about("Whether staff struck out its result.")]
    seats: Annotated[list[SeatJson], about("In order.")]


class HistoryJson(Struct, frozen=True):
    matches: Annotated[list[FinishedJson], about("The newest first.")]
    older: Annotated[str | None, about("Send it as `before` for the next page. Null on the last.")]


class Search(Schema):
    before: str = Field("", description="The `older` of the previous page.")
    game: str = Field("", description="A game's slug.")
    opponent: str = Field("", description="A name, or `bot` for the site's bots.")
    result: str = Field("", description="`win`, `shared`, `loss`, `none` or `annulled`.")
    rated: str = Field("", description="`yes` or `no`.")
    pace: str = Field("", description="`untimed`, `live` or `days`.")
    since: str = Field("", description="The first day, in UTC, as in `2030-12-31`.")
    until: str = Field("", description="The last day.")
    tournament: str = Field("", description="A tournament's id.")


class EventJson(TypedDict):
    deal: NotRequired[Annotated[str, about("A deal, in the game's notation.")]]
    seat: NotRequired[Annotated[int, about("Who moved.")]]
    move: NotRequired[Annotated[str, about("Their move, in the game's notation.")]]


class RecordJson(TypedDict):
    format: Annotated[Literal[1, 2], about("2 if it has a `start`.")]
    id: Id
    game: Slug
    players: Annotated[list[str], about("The names, by seat.")]
    options: Annotated[dict[str, Value], about("The game's options, by name.")]
    first: Annotated[int, about("The seat that opened.")]
    start: NotRequired[Annotated[str, about("The position from which it began.")]]
    events: Annotated[list[EventJson], about("Every deal and move, in order.")]
    started: Annotated[datetime, about("In UTC.")]
    ended: Annotated[datetime, about("In UTC.")]
    pace: Pace
    rated: Annotated[bool, about("Whether it counted in ratings when it ended.")]
    ranks: Annotated[list[int | None], about("By seat. Null where there is no result.")]
    counts_as: Annotated[list[Result], about("What it adds to each seat's tally.")]
    ending: NotRequired[Annotated[dict[str, Any], about("An early ending's `kind` and `seat`.")]]
    annulled: NotRequired[Annotated[bool, about("Staff struck out its result.")]]
    from_position: NotRequired[Annotated[bool, about("It was practice from a position.")]]
    one_device: NotRequired[Annotated[bool, about("It was played from one login.")]]
    even_level: NotRequired[Annotated[float, about("The level at which the even bot played.")]]
    bot_accounts: NotRequired[Annotated[list[int], about("Their seats, if any played.")]]


def finished_match(code: str) -> Match:
    match = open_match(code)
    if match.status != Status.OVER:
        raise Outdated(_("The match is not over."), code="not_over")
    return match


def _finished(match: Match) -> FinishedJson:
    outcome = match.outcome
    assert outcome and match.ended_at  # noqa: PT018
    seats = [
        SeatJson(
            name=seat.name,
            bot=seat.is_bot_account,
            score=seat.score,
            rank=seat.rank,
            counts_as=Result(outcome.counts_as(seat.number)),
            rating=seat.rating,
            rating_change=seat.rating_change if outcome.rated else None,
        )
        for seat in match.seated
    ]
    return FinishedJson(
        id=match.code,
        game=match.slug,
        pace=match.pace_text,
        ended=match.ended_at.replace(microsecond=0),
        ending=Ending(outcome.ending),
        rated=outcome.rated,
        annulled=outcome.annulled,
        seats=seats,
    )


@router.get("players/{name}/matches", summary="A player's history")
def read_history(request: TokenRequest, name: str, search: Query[Search]) -> HistoryJson:
    """Link-only matches are only in your own."""
    player, asked = player_named(name), QueryDict(mutable=True)
    asked.update(search.model_dump())
    form, paging = SearchForm(asked, player, request.user), PagingForm(asked)
    require_valid(form)
    require_valid(paging)
    page = page_of(form.entries(player, request.user), paging.cleaned_data["before"])
    older = str(page.older) if page.older else None
    return HistoryJson([_finished(match) for match in page.matches], older)


@router.get("matches/{code}/record", summary="A record")
def read_record(request: TokenRequest, code: str) -> RecordJson:
    """As `boardgames replay` reads it. Until the match is over, 409 and `not_over`."""
    return cast(RecordJson, record_of(finished_match(code)).to_json())
