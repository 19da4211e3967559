from random import Random

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from boardgames.boards.tabletop import lay
from boardgames.web.responses import game_or_404
from games.contract import Refused
from games.position import Position


@require_safe
def board(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    if game.notation is None:
        raise Http404
    position = Position.start(game.rules, game.rules.seat_counts[0], 0, {})
    if text := request.GET.get("position"):
        try:
            position = Position(game.rules, game.notation.read(text))
        except Refused as refused:
            context = {"game": game, "reason": game.explain(refused)}
            return render(request, "analysis/refused.html", context, status=400)
    if position.needs_deal:
        position = position.apply(position.draw_deal(Random())).position
    names = [_("Player %(number)s") % {"number": n + 1} for n in range(len(position.scores))]
    table = lay(game, position, next(iter(position.to_move), None), names, reveal=True)
    return render(request, "analysis/board.html", {"game": game, "table": table})
