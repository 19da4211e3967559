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
    count, names = len(record.events), [str(seat) for seat in match.seated]
    # A set position is step 0, unless its pieces were yet to be dealt.
    first = 0 if match.started_at and record.start_position and record.start().to_move else 1
    if not (events := {str(number): number for number in range(first, count + 1)}):
        return private(redirect(match))
    asked = request.GET.get("event", "")
    event = events.get(asked, count)
    steps = list(replace(record, events=record.events[:event]).steps())
    position = steps[-1].position if steps else record.start()
    seat = match.side_of(request.user)
    viewer, game = seat.number if seat else None, match.game
    if steps:
        known = [note for note in steps[-1].notes if note.shows_to(viewer)]
        sentence = " ".join(game.wording.note(note, names) for note in known)
    else:
        sentence = _("The match began from a set position.")
    context = {
        "match": match,
        "game": game,
        "event": event,
        "first": first,
        "count": count,
        "table": tabletop.lay(game, position, viewer, names, fold_recap=True),
        "sentence": sentence,
        "seats": zip(names, position.scores, strict=True),
    }
    missing = bool(asked) and asked not in events
    if missing:
        context["notice"] = _("The match has no such step, so here is its latest.")
    template = "matches/earlier_position.html" if by_htmx(request) else "matches/earlier.html"
    status = HTTPStatus.NOT_FOUND if missing else HTTPStatus.OK
    return private(render(request, template, context, status=status))
