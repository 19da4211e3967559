"""Carries out a form of the puzzle page, or says why not."""

from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.puzzles.defence import Busy
from boardgames.puzzles.solving import Outdated, Solving
from games.contract import Refused
from games.position import Step

MOST_A_MINUTE = 120


@dataclass(frozen=True)
class Outcome:
    wrong: Step | None = None
    hint: str | None = None
    message: str = ""
    status: int = 200


def act(request: HttpRequest, solving: Solving) -> Outcome:
    if _too_quick(request):
        return Outcome(message=_("That is too many moves at once. Wait a minute."), status=429)
    try:
        return _carry_out(request, solving)
    except Refused as refused:
        return Outcome(message=solving.puzzle.game.explain(refused), status=422)
    except Outdated:
        return Outcome(message=_("The puzzle had moved on. This is where it stands."), status=409)
    except Busy:
        return Outcome(message=_("The bot is busy. Your move is kept: try again."), status=503)


def _carry_out(request: HttpRequest, solving: Solving) -> Outcome:
    if request.POST.get("version") != str(solving.attempt.revision):
        raise Outdated
    match request.POST.get("action", "move"):
        case "move":
            wrong = solving.move(request.POST.get("move", ""))
            # With scripts, the move is seen to land before the page asks for the reply.
            if "HX-Request" not in request.headers:
                solving.reply()
            return Outcome(wrong=wrong)
        case "show":
            return Outcome(hint=solving.show())
        case "reply":
            solving.reply()
        case "restart":
            solving.restart()
        case "retry":
            pass  # A wrong move was never kept.
        case _:
            return Outcome(message=_("A puzzle has no such action."), status=400)
    return Outcome()


def _too_quick(request: HttpRequest) -> bool:
    who = request.user.pk or get_adapter().get_client_ip(request)
    key = f"puzzles:{who}:{timezone.now():%H%M}"
    count = cache.get(key, 0) + 1
    cache.set(key, count, 60)
    return bool(count > MOST_A_MINUTE)
