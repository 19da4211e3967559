from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from boardgames.accounts.models import User
from boardgames.matches import calls, finishing, playing, timing
from boardgames.matches.models import Match, Status
from boardgames.matches.pages.call_bar import Bar
from boardgames.matches.pages.responses import match_action, present
from boardgames.matches.scene import Scene
from boardgames.matches.storage.records import record_of
from boardgames.web import repeats
from boardgames.web.refusals import Outdated
from boardgames.web.responses import by_htmx, from_a_page, private, waited


@require_safe
def show(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    if request.user.pk and match.status == Status.PLAYING and not all(match.moves_made):
        calls.note_shown(request.user.pk, [code])
    if by_htmx(request) and request.GET.get("revision") == str(match.revision):
        return private(HttpResponse(status=HTTPStatus.NO_CONTENT))
    return present(request, match)


@require_safe
def own_calls(request: HttpRequest) -> HttpResponse:
    """What a socket would bring, for a page that has none."""
    if not isinstance(player := request.user, User):
        return private(JsonResponse(Bar().fields()))
    if seen := request.GET.get("seen"):
        calls.note_shown(player.pk, [seen])
    return private(JsonResponse(Bar.of(player, request.GET.get("here", "")).fields()))


@repeats.exempt
@match_action
def move(request: HttpRequest, code: str) -> Scene | HttpResponse:
    text, version = request.POST.get("move", ""), request.POST.get("version", "")
    try:
        return playing.play(code, request.user, text, version, waited=waited(request))
    except Outdated as refusal:
        if not from_a_page(request):
            raise
        # A page sends a move again until it hears of it. One that counted needs no excuse.
        match = Match.objects.get(code=code)
        seat = match.seat_of(request.user)
        theirs = [] if seat is None else match.seated if match.one_device else [seat]
        if not any(playing.was_last_move(match, one.number, text, version) for one in theirs):
            raise
        board = present(request, match)
        board.status_code = refusal.status
        return board


@match_action
def reveal(request: HttpRequest, code: str) -> Scene:
    return playing.reveal(code, request.user, request.POST.get("version", ""))


@match_action
def resign(request: HttpRequest, code: str) -> Scene:
    return finishing.resign(code, request.user)


@match_action
def cancel(request: HttpRequest, code: str) -> Scene:
    return finishing.vote_to_cancel(code, request.user, agree="decline" not in request.POST)


@match_action
def give_time(request: HttpRequest, code: str) -> Scene:
    return timing.give_time(code, request.user, request.POST.get("seat", ""))


@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    if match.status != Status.OVER:
        refusal = {"error": _("The record can be downloaded once the match is over.")}
        return private(JsonResponse(refusal, status=HTTPStatus.CONFLICT))
    disposition = content_disposition_header(True, f"{match.slug}-{match.code}.json")
    return JsonResponse(record_of(match).to_json(), headers={"Content-Disposition": disposition})
