"""An earlier position of a match, as the viewer's seat saw it then."""

from dataclasses import replace
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from boardgames.boards import tabletop
from boardgames.matches.models import Match
from boardgames.matches.storage.records import record_of
from boardgames.web.responses import by_htmx, private


@require_safe
def earlier(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    record = record_of(match)
    if not (count := len(record.events)):
        return private(redirect(match))
    events = {str(number): number for number in range(1, count + 1)}
    asked = request.GET.get("event", "")
    event = events.get(asked, count)
    *_before, step = replace(record, events=record.events[:event]).steps()
    seat = match.side_of(request.user)
    viewer, game = seat.number if seat else None, match.game
    known = [note for note in step.notes if note.shows_to(viewer)]
    context = {
        "match": match,
        "game": game,
        "event": event,
        "count": count,
        "table": tabletop.lay(game, step.position, viewer, record.players, fold_recap=True),
        "sentence": " ".join(game.wording.note(note, record.players) for note in known),
        "seats": zip(record.players, step.position.scores, strict=True),
    }
    missing = bool(asked) and asked not in events
    if missing:
        context["notice"] = _("The match has no such step, so here is its latest.")
    template = "matches/earlier_position.html" if by_htmx(request) else "matches/earlier.html"
    status = HTTPStatus.NOT_FOUND if missing else HTTPStatus.OK
    return private(render(request, template, context, status=status))
