"""The pages of quick pairing."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from boardgames.accounts.models import Policy, User
from boardgames.lobby import admission, seeking
from boardgames.lobby.pages.forms import SeekForm
from boardgames.lobby.pages.newcomers import new_guest
from boardgames.matches.models import Match, Visitor
from boardgames.web import form_keys
from boardgames.web.refusals import Refusal
from boardgames.web.responses import from_a_page, game_or_404, private
from games.registry import Game


@require_POST
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    game, form = game_or_404(slug), SeekForm(request.POST)
    if not form.is_valid():
        return _bad_pace(request, game, form)
    player, pace = request.user, form.cleaned_data["pace"]
    try:
        admission.require_queue(game, player)
    except Refusal as refusal:
        context = {"game": game, "error": refusal.message}
        return render(request, "lobby/seek.html", context, status=refusal.status)
    if not isinstance(player, User):
        if not Policy.current().guests_allowed:
            return redirect_to_login(reverse("lobby:home"))
        if not request.POST.get("nickname"):
            if form_keys.has_key(request):  # A browser cannot go Back to the answer to a POST.
                return redirect(reverse("lobby:seek_as", args=[slug], query={"pace": str(pace)}))
            return render(request, "lobby/seek.html", {"game": game, "pace": pace})
        try:
            player = new_guest(request)
        except Refusal as refusal:
            context = {"game": game, "pace": pace, "error": refusal.message}
            return render(request, "lobby/seek.html", context, status=refusal.status)
    return redirect(seeking.enter(game, player, pace))


@require_safe
def ask_nickname(request: HttpRequest, slug: str) -> HttpResponse:
    game, form = game_or_404(slug), SeekForm(request.GET)
    if not form.is_valid():
        return _bad_pace(request, game, form)
    context = {"game": game, "pace": form.cleaned_data["pace"]}
    return private(render(request, "lobby/seek.html", context))


def _bad_pace(request: HttpRequest, game: Game, form: SeekForm) -> HttpResponse:
    context = {"game": game, "error": form.errors["pace"][0]}
    return render(request, "lobby/seek.html", context, status=HTTPStatus.UNPROCESSABLE_ENTITY)


@require_safe
def wait(request: HttpRequest, seek_id: int) -> HttpResponse:
    """Asking keeps the place. A script may ask for JSON, and is told where to go."""
    player_id = request.user.pk
    seek = seeking.stay(seek_id, player_id) if player_id else None
    if seek:
        destination = seek.match.get_absolute_url() if seek.match else ""
    elif player_id and (match := seeking.just_paired(player_id)):
        destination = match.get_absolute_url()
    else:
        messages.info(request, _("You are no longer waiting for an opponent."))
        destination = reverse("lobby:home")
    if request.headers.get("Accept") == "application/json":
        return private(JsonResponse({"go": destination}))
    if destination:
        return redirect(destination)
    if from_a_page(request):
        return private(HttpResponse(status=HTTPStatus.NO_CONTENT))
    return private(render(request, "lobby/queue.html", {"seek": seek}))


@require_POST
def leave(request: HttpRequest, seek_id: int) -> HttpResponse:
    if request.user.pk:
        seeking.leave(seek_id, request.user.pk)
    if "beacon" in request.POST:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    # Too late: they were told of a match, in an answer that may never have reached them.
    match = seeking.just_paired(request.user.pk) if request.user.pk else None
    return redirect(match if match and not _was_shown(match, request.user) else "lobby:home")


def _was_shown(match: Match, player: Visitor) -> bool:
    return any(seat.shown for seat in match.seated if seat.user == player)
