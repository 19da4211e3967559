from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from boardgames.analysis import closing, drawing, looks, searching, study
from boardgames.analysis.forms import PlayForm
from boardgames.analysis.searching import Progress
from boardgames.analysis.study import BadAddress, Study
from boardgames.web import limits
from boardgames.web.responses import by_htmx, game_or_404, private
from games.presentation import in_one_language


def _of_a_study(
    view: Callable[[HttpRequest, Study, Progress | None], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """Every answer passes here, so that none is given past a closed door, or unnoted."""

    @wraps(view)
    def answer(request: HttpRequest, slug: str) -> HttpResponse:
        game = game_or_404(slug)
        if game.notation is None:
            raise Http404
        visitor = limits.visitor_of(request)
        limits.count_request(request, "analysis_steps", visitor)
        if match := closing.closed_by(request.user, game):
            context = {"game": game, "match": match}
            return private(render(request, "analysis/closed.html", context, status=403))
        try:
            asked = study.read(game, request.GET.dict())
        except BadAddress as bad:
            facts = {"game": game, "reason": bad.message, "typed": request.GET.get("position", "")}
            return private(render(request, "analysis/refused.html", facts, status=bad.status))
        looks.note(request.user, asked.position)
        with in_one_language():
            return private(view(request, asked, _progress(request, visitor, asked)))

    return require_safe(answer)


@_of_a_study
def board(request: HttpRequest, asked: Study, progress: Progress | None) -> HttpResponse:
    drawn = drawing.board(asked, progress)
    if by_htmx(request):
        return HttpResponse(drawn)
    context = {
        "game": asked.game,
        "study": asked,
        "board": drawn,
        "steps": drawing.steps(asked),
        "link": request.build_absolute_uri(f"{request.path}?{asked.query}"),
        "play_form": PlayForm(asked),
    }
    return render(request, "analysis/board.html", context)


@_of_a_study
def marks(request: HttpRequest, asked: Study, progress: Progress | None) -> HttpResponse:
    """A page says how many searches it has `seen`, and is sent nothing until there are more."""
    if progress and progress.under_way and request.GET.get("seen") == str(progress.done):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponse(drawing.marks(asked, progress))


def _progress(request: HttpRequest, visitor: str, asked: Study) -> Progress | None:
    """A board that is fetched `ahead` may never be shown, so it begins no search."""
    if asked.inquiry is None:
        return None
    return searching.progress_of(visitor, asked.inquiry, begin="ahead" not in request.GET)
