"""The editor stores nothing: each request brings the draft, and the taps to make on it."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from boardgames.boards.links import analysis_url, pasted_query
from boardgames.editor.drawing import draw
from boardgames.web import limits
from boardgames.web.responses import by_htmx, game_or_404, private
from games.contract import Refused
from games.editing import Sketch, player_name
from games.position_text import read_position, write_position
from games.position_words import check_length
from games.registry import Game

MOST_TAPS = 16
"""In one request, with those that only restore each pad's chosen cell."""


@require_safe
def editor(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    if game.editor is None:
        raise Http404
    typed, taps = request.GET.get("position", ""), request.GET.getlist("tap")
    typed = pasted_query(typed).get("position", typed)
    # Each tap that changes the draft is work, however many share a request.
    for _step in range(max(sum("-at-" not in tap for tap in taps[:MOST_TAPS]), 1)):
        limits.count_request(request, "editor_steps", request.user.pk)
    sketch, refusal = Sketch(game.editor, game.editor.read(game.editor.blank)), ""
    try:
        check_length(typed)
        sketch.draft = game.editor.read(typed) if typed else sketch.draft
    except Refused as refused:
        refusal = game.explain(refused)
    if len(taps) > MOST_TAPS:
        refusal = _("One request takes at most %(limit)s taps.") % {"limit": MOST_TAPS}
    for tap in [] if refusal else taps:
        sketch.tap(tap)
    text = game.editor.write(sketch.draft)
    context = {
        "game": game,
        "stylesheet": f"css/editors/{game.slug}.css",
        "text": text,
        "typed": typed,
        "refusal": refusal,
        "address": reverse("editor:editor", args=[slug], query={"position": text}),
        # Without scripts each tap loads a page, which must open where the finger was.
        "drawn": draw(game, sketch, focus=taps[-1] if taps and not by_htmx(request) else ""),
        **_verdict(game, text),
    }
    template = "editor/answer.html" if by_htmx(request) else "editor/editor.html"
    status = HTTPStatus.BAD_REQUEST if refusal else HTTPStatus.OK
    return private(render(request, template, context, status=status))


def _verdict(game: Game, text: str) -> dict[str, object]:
    try:
        position = read_position(game, text)
    except Refused as refused:
        assert game.editor
        return {"fault": game.explain(refused), "untouched": text == game.editor.blank}
    return {
        "analysis_url": analysis_url(game, position),
        "text": write_position(game, position),
        "mover": player_name(position.to_move[0]) if len(position.to_move) == 1 else "",
    }
