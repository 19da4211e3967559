"""Carries out a form of the puzzle page, or says why not."""

from dataclasses import dataclass

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from boardgames.puzzles.solving import Solving, moved_on
from boardgames.schedule.waiting import Busy
from boardgames.web import limits
from boardgames.web.refusals import Outdated, TooMany
from games.contract import Refused
from games.position import Event, Step


@dataclass(frozen=True)
class Outcome:
    wrong: Step | None = None
    hint: str | None = None
    message: str = ""
    status: int = 200


def act(request: HttpRequest, solving: Solving) -> Outcome:
    try:
        limits.count_request(request, "puzzle_moves", request.user.pk)
        return _carry_out(request, solving)
    except TooMany:
        return Outcome(message=_("That is too many moves at once. Wait a minute."), status=429)
    except Refused as refused:
        return Outcome(message=solving.puzzle.game.explain(refused), status=422)
    except Outdated as refusal:
        return Outcome(message=refusal.message, status=refusal.status)
    except Busy:
        return Outcome(message=_("The bot is busy. Your move is kept: try again."), status=503)


def recall(form: QueryDict, solving: Solving) -> Outcome:
    """What a form that was carried out showed, beyond what the attempt keeps."""
    if form.get("version") != str(solving.attempt.revision) or not solving.awaits_move:
        return Outcome()
    match form.get("action", "move"):
        case "move":  # One that wins would have changed the revision.
            move = Event(solving.puzzle.seat, form.get("move", ""))
            return Outcome(wrong=solving.position.apply(move))
        case "show":
            return Outcome(hint=str(solving.attempt.winning[0]))
    return Outcome()


def _carry_out(request: HttpRequest, solving: Solving) -> Outcome:
    if request.POST.get("version") != str(solving.attempt.revision):
        raise moved_on()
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
