from collections.abc import Callable
from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from boardgames.accounts.models import User
from boardgames.chat import panel, talking
from boardgames.chat.rooms import Room
from boardgames.matches.models import Match
from boardgames.matches.pages.responses import present
from boardgames.web import limits
from boardgames.web.refusals import Refusal, TooMany
from boardgames.web.responses import by_htmx, private


@require_http_methods(["GET", "HEAD", "POST"])
def chat(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    if request.method != "POST":
        return _answer(request, match)
    if not request.user.is_authenticated and not by_htmx(request):
        return redirect_to_login(match.get_absolute_url())
    phrase = request.POST.get("phrase", "").strip().lower()
    try:
        talking.say(code, request.user, request.POST.get("text", ""), phrase)
    except Refusal as refusal:
        if isinstance(refusal, TooMany):
            limits.note_wait(request, refusal.retry_after)
        if by_htmx(request):
            return render(request, "chat/refusal.html", {"refusal": refusal}, status=refusal.status)
        return present(request, match, refusal)
    return _answer(request, match)


@require_POST
def switch(request: HttpRequest, code: str, *, off: bool) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    if not isinstance(request.user, User):
        return redirect_to_login(match.get_absolute_url())
    talking.switch(request.user, match, off=off)
    return _answer(request, match)


def in_room(
    request: HttpRequest, room: Room, page: Callable[[Refusal], HttpResponse]
) -> HttpResponse:
    """Read a room's chat, say something, or switch chat. `page` shows a plain form's refusal."""
    if request.method != "POST":
        return _answer(request, room)
    if not isinstance(request.user, User):
        return redirect_to_login(room.page_url)
    if (switched := request.POST.get("switch")) in ("on", "off"):
        talking.switch(request.user, room, off=switched == "off")
        return _answer(request, room)
    phrase = request.POST.get("phrase", "").strip().lower()
    try:
        talking.say_in_room(room, request.user, request.POST.get("text", ""), phrase)
    except Refusal as refusal:
        if isinstance(refusal, TooMany):
            limits.note_wait(request, refusal.retry_after)
        if by_htmx(request):
            return render(request, "chat/refusal.html", {"refusal": refusal}, status=refusal.status)
        return page(refusal)
    return _answer(request, room)


def _answer(request: HttpRequest, place: Match | Room) -> HttpResponse:
    if not by_htmx(request):
        page_url = place.page_url if isinstance(place, Room) else place.get_absolute_url()
        return private(redirect(f"{page_url}#chat"))
    drawn = panel.chat(request, place)
    return private(render(request, *drawn) if drawn else HttpResponse(status=HTTPStatus.NO_CONTENT))
