"""Released functions that the site itself no longer calls, on top of what replaced them."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.utils.safestring import SafeString

from boardgames.accounts.models import User
from boardgames.history import exports, ledger
from boardgames.history.models import ANYONE, Entry
from boardgames.lobby import admission
from boardgames.matches import starting
from boardgames.matches.models import Match, Origin
from boardgames.matches.outcome import Ending, Outcome, Result
from boardgames.matches.pages import panels as match_panels
from boardgames.matches.starting import Terms
from boardgames.replays import panels as replay_panels
from boardgames.replays.frames import Frame
from boardgames.web.refusals import TooMany
from boardgames.web.transactions import action
from games.registry import Game


def draw_match_panels(request: HttpRequest, match: Match) -> list[SafeString]:
    return match_panels.side.draw(request, match)


def draw_replay_panels(request: HttpRequest, frame: Frame) -> list[SafeString]:
    return replay_panels.side.draw(request, frame) if frame.replay.match else []


def may_export(request: HttpRequest) -> bool:
    try:
        exports.count(request)
    except TooMany:
        return False
    return True


def result_of(ranks: Sequence[int] | None, seat: int) -> Result:
    if ranks is None:
        return Result.NONE
    return Result(Outcome(Ending.RULES, None, False, tuple(ranks), False, True).result_of(seat))


@action
def create_table(game: Game, host: User, terms: Terms, host_seat: int = 0) -> Match:
    admission.require_host(host, rated=terms.rated)
    origin = Origin.TABLE if terms.listed else Origin.LINK
    return starting._set_up(game, {host_seat: host}, terms, origin)


def hand_over_history(guest: User, **kwargs: object) -> None:
    played = Entry.objects.filter(user=guest, against=ANYONE).values("match")
    ledger.refresh(*Match.objects.filter(pk__in=played))


def correct_history(match: Match, **kwargs: object) -> None:
    ledger.refresh(match)
