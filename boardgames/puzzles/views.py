from collections import Counter
from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from boardgames.accounts.models import User
from boardgames.puzzles import acting, choosing, mistakes, positions, showing, stock, streaks
from boardgames.puzzles.forms import NextForm
from boardgames.puzzles.models import Grade, Puzzle
from boardgames.puzzles.solvers import Solver
from boardgames.puzzles.solving import Solving
from boardgames.schedule.waiting import Busy
from boardgames.web import repeats
from games.registry import get_game

LOOK_AGAIN_SECONDS = 2


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not choosing.games_on_offer():
        return render(request, "puzzles/home.html")
    solver, today = Solver.of(request), streaks.today()
    shelf = choosing.daily_shelf(today)
    puzzle = choosing.of_the_day(today).first()
    if puzzle is None:
        stock.top_up(shelf)
    solved = solver.attempts.filter(shown=False).exclude(finished_on=None)
    counts = Counter(solved.values_list("puzzle__slug", "puzzle__grade"))
    own = mistakes.latest(solver.user) if solver.user else []
    ratings = {rating.slug: rating for rating in solver.ratings}
    back = Counter(choosing.come_back(solver).values_list("slug", flat=True))
    context = {
        "today": today,
        "day_ends": streaks.end_of_today(),
        "daily_game": puzzle.game if puzzle else shelf.game,
        "daily_grade": Grade(shelf.grade),
        "daily_attempt": solver.attempts.filter(puzzle=puzzle).first() if puzzle else None,
        "streak": streaks.streak_of(solver.user) if solver.user else None,
        "shelves": [
            {
                "game": game,
                "grades": [(grade, counts[game.slug, grade]) for grade in Grade],
                "rating": ratings.get(game.slug),
                "back": back[game.slug],
            }
            for game in choosing.games_on_offer()
        ],
        "mistakes": own,
        "mistakes_left": sum(not each.finished for each in own),
        "unsifted": _more_to_find(solver.user, own),
    }
    return render(request, "puzzles/home.html", context)


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    if not choosing.games_on_offer():
        return redirect("puzzles:home")
    return _once_found(request, choosing.daily(streaks.today()))


@require_safe
@never_cache
def following(request: HttpRequest) -> HttpResponse:
    form = NextForm({key: value.strip().lower() for key, value in request.GET.dict().items()})
    if not form.is_valid():
        messages.warning(
            request, _("That link has no valid game and difficulty. Choose them here.")
        )
        return redirect("puzzles:home")
    asked = form.cleaned_data
    game, grade = get_game(asked["game"]), asked["grade"]
    if game not in choosing.games_on_offer():
        messages.info(request, _("%(game)s is switched off on this site.") % {"game": game.title})
        return redirect("puzzles:home")
    whose = Solver.of(request), asked["after"] or 0, streaks.today()
    try:
        if grade:
            puzzle = choosing.following(stock.Shelf(game, grade), *whose)
        else:
            puzzle = choosing.fitting(game, *whose)
    except choosing.Exhausted:
        messages.info(request, _("You have tried every puzzle of that difficulty. Choose another."))
        return redirect("puzzles:home")
    return _once_found(request, puzzle)


@repeats.redraws
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def numbered(request: HttpRequest, number: int) -> HttpResponse:
    return _play(request, choosing.offered().filter(pk=number).first())


@require_safe
def own_mistakes(request: HttpRequest) -> HttpResponse:
    user = Solver.of(request).user
    own = _mistakes_of(user)
    context = {"mistakes": own, "most": mistakes.MOST_LISTED, "unsifted": _more_to_find(user, own)}
    return render(request, "puzzles/mistakes.html", context)


@require_safe
def next_mistake(request: HttpRequest) -> HttpResponse:
    for each in _mistakes_of(Solver.of(request).user):
        if not each.finished:
            return redirect("puzzles:mistake", each.match.code, each.event)
    return redirect("puzzles:mistakes")


@repeats.redraws
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def mistake(request: HttpRequest, code: str, event: int) -> HttpResponse:
    user = Solver.of(request).user
    return _play(request, mistakes.puzzle_of(user, code, event) if user else None)


def _mistakes_of(user: User | None) -> list[mistakes.Mistake]:
    if user is None:
        return []
    with suppress(Busy):  # The page says that some matches are still to be searched.
        mistakes.sift_some(user)
    return mistakes.latest(user)


def _more_to_find(user: User | None, listed: list[mistakes.Mistake]) -> bool:
    return user is not None and len(listed) < mistakes.MOST_LISTED and mistakes.any_unsifted(user)


def _once_found(request: HttpRequest, puzzle: Puzzle | None) -> HttpResponse:
    if puzzle:
        return redirect(puzzle)
    response = render(request, "puzzles/searching.html")
    response["Refresh"] = LOOK_AGAIN_SECONDS
    return response


def _play(request: HttpRequest, puzzle: Puzzle | None) -> HttpResponse:
    """Always the whole page: htmx takes the board out of it."""
    start = positions.start_or_drop(puzzle) if puzzle else None
    if puzzle is None or start is None:
        return render(request, "puzzles/missing.html", status=404)
    solver = Solver.of(request)
    solving = Solving(solver.attempt_at(puzzle), start)
    if request.method == "POST":
        outcome = acting.act(request, solving)
    elif form := repeats.repeated_form(request):
        outcome = acting.recall(form, solving)
    else:
        outcome = acting.Outcome()
    if outcome.status == 409:
        solving = Solving(solver.attempt_at(puzzle), start)
    shown = showing.show(solving, wrong=outcome.wrong, hint=outcome.hint)
    is_daily = puzzle.day == streaks.today()
    attempt, rating = solving.attempt, solver.rating_in(puzzle.slug)
    # A daily puzzle is the newest of its shelf, and older ones may be untried.
    skipping = {"game": puzzle.slug, "after": 0 if is_daily else puzzle.pk}
    if not attempt.returning:
        skipping["grade"] = puzzle.grade or ""
    counted = shown.phase == "finished" and attempt.solved and not attempt.repeated
    context = {
        "game": puzzle.game,
        "puzzle": puzzle,
        "solving": solving,
        "is_daily": is_daily,
        "showing": shown,
        "table": shown.table,
        "version": str(solving.attempt.revision) if shown.phase == "move" else "",
        "move_url": request.path,
        "next_url": reverse("puzzles:next", query=skipping),
        "fitting_url": reverse("puzzles:next", query={"game": puzzle.slug}),
        "rating": rating,
        # A later puzzle may have changed the rating since.
        "change": attempt.rating_change if attempt.rating_after == rating.points else None,
        "refusal": outcome if outcome.message else None,
        "counted": counted,
        "may_count": not (attempt.shown or attempt.finished_on),
        "day_ends": streaks.end_of_today(),
        "streak": streaks.streak_of(solver.user) if counted and solver.user else None,
    }
    return render(request, "puzzles/puzzle.html", context, status=outcome.status)
