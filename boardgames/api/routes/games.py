from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Struct
from ninja import Router

from boardgames.api.bearer import TokenRequest
from boardgames.api.refusals import Missing
from boardgames.api.routes.parts import Name, PageNumber, Pages, Slug
from boardgames.lobby import admission
from boardgames.ratings.models import Rating
from boardgames.web.paging import page_of
from games.contract import Value
from games.match_json import about
from games.minds import LEVELS
from games.registry import Game, all_games

router = Router(tags=["Games"])

_LEADERS_A_PAGE = 50


class GameJson(Struct, frozen=True):
    game: Slug
    title: Annotated[str, about("For people.")]
    seats: Annotated[list[int], about("How many can play.")]
    options: Annotated[dict[str, list[Value]], about("The values of each option, by its name.")]
    bot_levels: Annotated[list[int], about("Empty if the site has no bot for it.")]


class GamesJson(Struct, frozen=True):
    games: Annotated[list[GameJson], about("Those that are switched on.")]


class LeaderJson(Struct, frozen=True):
    place: Annotated[int, about("Counted from 1.")]
    name: Name
    rating: Annotated[int, about("In this game.")]
    matches: Annotated[int, about("How many rated ones it rests on.")]


class LeaderboardJson(Struct, frozen=True):
    leaders: Annotated[list[LeaderJson], about("The best first.")]
    pages: Pages


def _game(game: Game) -> GameJson:
    options = {option.name: list(option.values) for option in game.rules.options}
    levels = list(LEVELS) if game.mind else []
    return GameJson(game.slug, str(game.title), list(game.rules.seat_counts), options, levels)


@router.get("games", summary="The games on offer")
def list_games(request: TokenRequest) -> GamesJson:
    return GamesJson([_game(game) for game in admission.offered_games()])


@router.get("games/{slug}/leaderboard", summary="A leaderboard")
def read_leaderboard(request: TokenRequest, slug: str, page: PageNumber = 1) -> LeaderboardJson:
    if slug not in (game.slug for game in all_games()):
        raise Missing(_("There is no such game."), code="no_such_game")
    found = page_of(request, Rating.objects.select_related("user").leaders(slug), _LEADERS_A_PAGE)
    places = enumerate(found, found.rows_before + 1)
    leaders = [LeaderJson(n, one.user.username, one.points, one.matches) for n, one in places]
    return LeaderboardJson(leaders, found.pages)
