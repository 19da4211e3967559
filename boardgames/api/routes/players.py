from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Struct
from ninja import Router

from boardgames.accounts.models import User
from boardgames.api.bearer import TokenRequest
from boardgames.api.refusals import Missing
from boardgames.api.routes.parts import IsBot, Name, PageNumber, Pages, Slug
from boardgames.history import standing
from boardgames.history.models import Tally
from boardgames.history.paging import PAGE_SIZE
from boardgames.lobby import people
from boardgames.matches.reliability import reliability_of
from boardgames.web import text
from boardgames.web.paging import page_of
from games.match_json import about

router = Router(tags=["Players"])

_BOTS_A_PAGE = 50


class MeJson(Struct, frozen=True):
    name: Name
    bot: IsBot
    read_only: Annotated[bool, about("Whether this token can only read.")]


class TallyJson(Struct, frozen=True):
    wins: Annotated[int, about("Outright.")]
    shared: Annotated[int, about("Wins that were shared.")]
    losses: Annotated[int, about("By the rules, on time or by leaving.")]


class GameResultsJson(Struct, frozen=True):
    game: Slug
    rating: Annotated[int | None, about("Null before the first rated match.")]
    provisional: Annotated[bool, about("Whether the rating rests on few matches.")]
    against_people: Annotated[TallyJson, about("As the profile's page counts them.")]
    against_bots: Annotated[TallyJson, about("As the profile's page counts them.")]


class ProfileJson(Struct, frozen=True):
    name: Name
    bot: IsBot
    owner: Annotated[str | None, about("Whose bot it is.")]
    guest: Annotated[bool, about("Whether they play without an account.")]
    online: Annotated[bool, about("A bot is online while its stream is open.")]
    reliability: Annotated[int | None, about("The percentage of recent matches seen through.")]
    games: Annotated[list[GameResultsJson], about("Those that they have played.")]
    playing: Annotated[list[str], about("The ids of the newest matches that you can watch.")]


class BotJson(Struct, frozen=True):
    name: Name
    owner: Annotated[str | None, about("Whose bot it is.")]


class BotsJson(Struct, frozen=True):
    bots: Annotated[list[BotJson], about("To challenge one, name it as a table's `opponent`.")]
    pages: Pages


def player_named(name: str) -> User:
    if player := User.objects.named(text.clean(name)).first():
        return player
    raise Missing(_("No player has that name."), code="no_such_player")


def _tally(tally: Tally | None) -> TallyJson:
    return TallyJson(tally.wins, tally.shared, tally.losses) if tally else TallyJson(0, 0, 0)


def _results(row: standing.Standing) -> GameResultsJson:
    rating = int(row.rating.rstrip("?")) if row.rating else None
    tallies = _tally(row.people), _tally(row.bots)
    return GameResultsJson(row.game.slug, rating, row.provisional, *tallies)


def _owner(player: User) -> str | None:
    return player.owner.username if player.owner and not player.deleted_at else None


@router.get("me", summary="Whose token this is")
def me(request: TokenRequest) -> MeJson:
    return MeJson(request.user.username, request.user.is_bot, request.auth.read_only)


@router.get("players/{name}", summary="A profile")
def read_profile(request: TokenRequest, name: str) -> ProfileJson:
    player = player_named(name)
    in_play = standing.in_play(player, request.user).defer("snapshot")
    return ProfileJson(
        name=player.username,
        bot=player.is_bot,
        owner=_owner(player),
        guest=player.is_guest,
        online=standing.is_seen_online(player, request.user),
        reliability=reliability_of(player.pk).percent,
        games=[_results(row) for row in standing.standings_of(player)],
        playing=[match.code for match in in_play[:PAGE_SIZE] if not match.closed_to_programs],
    )


@router.get("bots", summary="The bot accounts that are online")
def list_bots(request: TokenRequest, page: PageNumber = 1) -> BotsJson:
    bots = people.bots(request.user.pk).filter(is_online=True)
    found = page_of(request, bots, _BOTS_A_PAGE)
    return BotsJson([BotJson(bot.username, _owner(bot)) for bot in found], found.pages)
