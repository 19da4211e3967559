from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from boardgames.bots import practice
from boardgames.bots.forms import TryAgainForm
from boardgames.lobby.pages.forms import require_valid
from boardgames.lobby.pages.newcomers import new_guest
from boardgames.matches.models import Match
from boardgames.matches.pages.responses import match_action, present
from boardgames.matches.scene import Scene
from boardgames.web.refusals import Refusal


@match_action
def hint(request: HttpRequest, code: str) -> Scene:
    return practice.ask_for_hint(code, request.user)


@match_action
def take_back(request: HttpRequest, code: str) -> Scene:
    return practice.take_back(code, request.user, request.POST.get("facing", "").strip())


@require_POST
def try_again(request: HttpRequest, code: str) -> HttpResponse:
    original = get_object_or_404(Match, code=code)
    try:
        asked = require_valid(TryAgainForm(request.POST))
        opening = practice.opening_of(original, asked["event"])
        player = request.user if request.user.is_authenticated else new_guest(request)
        level = asked["bot"] or practice.level_for(original)
        return redirect(practice.try_again(opening, player, level, asked["seat"]))
    except Refusal as refusal:
        return present(request, original, refusal)
