import secrets
from http import HTTPStatus
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from boardgames.matches.models import Match, Status
from boardgames.replays.frames import frame_at
from boardgames.replays.replay import Replay
from boardgames.reviews.cards import Card
from boardgames.reviews.exercise import Exercise, read_move, work_out
from boardgames.reviews.models import State
from boardgames.reviews.panel import review_context, table_of
from boardgames.reviews.showing import Showing
from boardgames.reviews.summary import Summary
from boardgames.schedule.waiting import Busy
from boardgames.web.refusals import Refusal
from boardgames.web.responses import by_htmx


@require_safe
@never_cache
def review(request: HttpRequest, code: str) -> HttpResponse:
    """The summary. Asked by htmx, the part of it that fills in, or that of a replay's panel."""
    if by_htmx(request) and "event" in request.GET:
        return _panel(request, code)
    if (summary := _summary(request, code)) is None:
        return _no_review(request, code)
    deciding = request.GET.get("open") == "deciding"
    if deciding and summary.key_cards and not summary.faultless:
        return redirect(summary.key_cards[0].url())
    context = _context(summary) | {"deciding": deciding and summary.state == State.PENDING}
    page = "reviews/summary_parts.html" if by_htmx(request) else "reviews/summary.html"
    return render(request, page, context)


@require_safe
@never_cache
def mistakes(request: HttpRequest, code: str) -> HttpResponse:
    summary = _summary(request, code)
    if summary is None or not summary.done:
        return redirect("reviews:review", code)
    rows = table_of(summary.story, summary.seat)
    return render(request, "reviews/mistakes.html", _context(summary) | {"rows": rows})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def moment(request: HttpRequest, code: str, event: int) -> HttpResponse:
    """A try stores nothing: all of the page's state is in its address."""
    summary = _summary(request, code)
    if summary is None or not summary.done:
        return redirect("reviews:review", code)
    found = next((each for each in summary.moments if each.event == event), None)
    if found is None:
        return redirect(reverse("replays:match", args=[code], query={"event": event}))
    card, posted = Card(summary.story, found), request.method == "POST"
    tried = request.POST.get("move", "") if posted else request.GET.get("tried", "")
    line, step = request.GET.get("line", ""), request.GET.get("step", "")
    exercise, refusal, again = Exercise(card), None, ""
    try:
        tried = read_move(card, tried) if tried or posted else ""
        if posted and not by_htmx(request):
            return redirect(f"{card.url()}?{urlencode({'tried': tried})}")
        exercise = work_out(request, card, tried, line, step)
    except Busy:
        again = f"{card.url()}?{urlencode({'tried': tried, 'line': line, 'step': step})}"
    except Refusal as refused:
        refusal = refused
    showing = Showing(exercise)
    context = _context(summary) | _neighbours(summary, card)
    context |= {
        "card": card,
        "exercise": exercise,
        "showing": showing,
        "table": showing.table,
        # Each board is a new decision, which clears the last try's selection.
        "version": "" if exercise.line or again else secrets.token_hex(4),
        "move_url": card.url(),
        "refusal": refusal,
        "again": again,
    }
    page = "reviews/moment_board.html" if by_htmx(request) else "reviews/moment.html"
    return render(request, page, context, status=refusal.status if refusal else HTTPStatus.OK)


def _summary(request: HttpRequest, code: str) -> Summary | None:
    match = get_object_or_404(Match, code=code)
    return Summary.ask(request, Replay.of_match(match)) if match.status == Status.OVER else None


def _no_review(request: HttpRequest, code: str) -> HttpResponse:
    """The replay shows the match, or says why it cannot."""
    if by_htmx(request):
        raise Http404
    return redirect("replays:match", code)


def _panel(request: HttpRequest, code: str) -> HttpResponse:
    replay = Replay.of_match(get_object_or_404(Match, code=code, status=Status.OVER))
    frame = frame_at(replay, request.GET.get("event", ""), request.GET.get("seat", ""))
    context = review_context(request, frame)
    if context is None:
        raise Http404
    return render(request, "reviews/review.html", context)


def _context(summary: Summary) -> dict[str, object]:
    replay = summary.story.replay
    query = f"{replay.path}?chances={summary.seat}&event="
    return {"summary": summary, "replay": replay, "game": replay.game, "query": query}


def _neighbours(summary: Summary, card: Card) -> dict[str, object]:
    """Its number among the key moments, and the next: a key moment, or else its player's."""
    if card in summary.key_cards:
        number = summary.key_cards.index(card) + 1
        return {"number": number, "following": next(iter(summary.key_cards[number:]), None)}
    [player] = [each for each in summary.players if each.seat == card.moment.seat]
    later = (each for each in player.mistakes if each.moment.event > card.moment.event)
    return {"following": next(later, None)}
