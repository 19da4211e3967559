from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from boardgames.matches.models import Match, Status
from boardgames.replays.frames import frame_at
from boardgames.replays.replay import Replay
from boardgames.reviews.panel import review_context
from boardgames.web.responses import by_htmx


@require_safe
@never_cache
def review(request: HttpRequest, code: str) -> HttpResponse:
    """The part of the panel that fills in."""
    if not by_htmx(request):
        return redirect("replays:match", code)
    replay = Replay.of_match(get_object_or_404(Match, code=code, status=Status.OVER))
    frame = frame_at(replay, request.GET.get("event", ""), request.GET.get("seat", ""))
    context = review_context(request, frame)
    if context is None:
        raise Http404
    return render(request, "reviews/review.html", context)
