"""How a request about a match is answered: with the page, or for htmx with just its board."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from boardgames.boards import tabletop
from boardgames.matches.models import Match
from boardgames.matches.pages import news, panels, wording
from boardgames.matches.pages.drawing import draw_board
from boardgames.matches.scene import Scene
from boardgames.matches.storage.records import start_of
from boardgames.web.refusals import Refusal
from boardgames.web.responses import by_htmx, from_a_page, private
from games.minds import LEVELS
from games.position import Position

Action = Callable[[HttpRequest, str], Scene | HttpResponse]


def present(request: HttpRequest, match: Match, refusal: Refusal | None = None) -> HttpResponse:
    """The match as it stands, with the reason if something was refused."""
    scene = Scene.with_whole_log(match)
    seat = scene.seat_of(request.user.pk)
    context = {"match": match, "game": match.game, "terms": wording.terms(match)}
    if scene.started:
        board = draw_board(scene, seat, refusal=refusal, csrf_token=get_token(request))
    else:
        waiting = {**context, **_waiting(request, match), "refusal": refusal}
        board = render_to_string("matches/waiting.html", waiting, request)
    status = refusal.status if refusal else 200
    if by_htmx(request):
        return private(HttpResponse(board, status=status))
    page = {**context, "board": board, "log": wording.log_lines(scene, seat)}
    page["terms_if_unrated"] = wording.terms(match, stakes=False)
    page["panels"] = panels.side.draw(request, match)
    return private(render(request, "matches/match.html", page, status=status))


def _waiting(request: HttpRequest, match: Match) -> dict[str, object]:
    taken = {seat.number: seat for seat in match.seated}
    awaited = [user for user in match.invited.all() if not match.seat_of(user)]
    kept_for = iter(awaited)
    start = start_of(match) if match.start_position else None
    return {
        "seats": [
            (
                taken.get(number),
                None if number in taken else next(kept_for, None),
                _standing(match, start, number) if start else "",
            )
            for number in range(match.seat_count)
        ],
        "own_seat": match.seat_of(request.user),
        "awaited": awaited,
        "why_closed": news.why_closed(match),
        "stakes_and_audience": news.stakes_and_audience(match),
        "levels": LEVELS if match.game.mind and not (match.rated or awaited) else (),
        "start": start and _preview(match, start),
        "start_news": news.of_its_position(match),
    }


def _standing(table: Match, start: Position, seat: int) -> str:
    score = table.game.wording.score(start.scores[seat])
    return " · ".join([score, _("to play")]) if seat in start.to_move else score


def _preview(table: Match, start: Position) -> tabletop.Tabletop:
    """As a spectator sees it: anyone who has the link may look."""
    taken = {seat.number: str(seat) for seat in table.seated}
    names = [taken.get(seat) or _("Free seat") for seat in range(table.seat_count)]
    return tabletop.lay(table.game, start, None, names, fold_recap=True)


def match_action(action: Action) -> Callable[[HttpRequest, str], HttpResponse]:
    """Make a view of a function that changes a match, or raises a `Refusal`."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        if not request.user.is_authenticated and not by_htmx(request):
            return redirect_to_login(reverse("matches:match", args=[code]))
        try:
            outcome = action(request, code)
        except Match.DoesNotExist:
            raise Http404 from None
        except Refusal as refusal:
            return present(request, get_object_or_404(Match, code=code), refusal)
        if isinstance(outcome, HttpResponse):
            return outcome
        if by_htmx(request) and outcome.started and outcome.code == code:
            return private(HttpResponse(draw_board(outcome, outcome.seat_of(request.user.pk))))
        if from_a_page(request) and outcome.code == code:
            return present(request, get_object_or_404(Match, code=code))
        return redirect("matches:match", outcome.code)

    return view
