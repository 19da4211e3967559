from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from boardgames.learning import teaching
from boardgames.learning.rulebooks import rules_template
from boardgames.matches.models import Match, Status
from boardgames.web.responses import game_or_404
from games.registry import Game


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    template = rules_template(game)
    if template is None:
        raise Http404
    return render(request, "learning/rules.html", {"game": game, "rules_template": template})


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    """Always the whole page: htmx takes the board out of it."""
    game = game_or_404(slug)
    if game.lesson is None:
        raise Http404
    tasks = {str(number): task for number, task in enumerate(game.lesson.tasks, start=1)}
    step = request.GET.get("step", "1").strip()
    notice = ""
    if step not in tasks:
        step, notice = "1", _("This lesson has no such step, so here is its first.")
    move = None if notice else request.POST.get("move")
    showing = teaching.show(game, game.lesson, tasks[step], move)
    notice = notice or showing.refusal
    number = int(step)
    solved = showing.response is not None and showing.response.solves
    table = _table_that_offered(request, game)
    kept = f"&table={table.code}" if table else ""
    context = {
        "game": game,
        "from_table": table,
        "showing": showing,
        "table": showing.table,
        "number": number,
        "count": len(tasks),
        "done": number if solved else number - 1,
        "solved": solved,
        "refusal": {"message": notice} if notice else None,
        "version": "" if showing.response else f"step-{number}",
        "move_url": f"{request.path}?step={number}{kept}",
        "onward_url": f"{request.path}?step={number + 1 if solved else number}{kept}",
    }
    return render(request, "learning/lesson.html", context)


def _table_that_offered(request: HttpRequest, game: Game) -> Match | None:
    code = request.GET.get("table", "")
    if not code.isalnum():
        return None
    unfinished = Match.objects.filter(status__in=[Status.WAITING, Status.PLAYING])
    return unfinished.filter(code=code, slug=game.slug).first()
