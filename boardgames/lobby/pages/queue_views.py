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
from boardgames.web.refusals import Refusal
from boardgames.web.responses import from_a_page, game_or_404, private


@require_POST
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    game, form = game_or_404(slug), SeekForm(request.POST)
    if not form.is_valid():
        context = {"game": game, "error": form.errors["pace"][0]}
        return render(request, "lobby/seek.html", context, status=HTTPStatus.UNPROCESSABLE_ENTITY)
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
            return render(request, "lobby/seek.html", {"game": game, "pace": pace})
        try:
            player = new_guest(request)
        except Refusal as refusal:
            context = {"game": game, "pace": pace, "error": refusal.message}
            return render(request, "lobby/seek.html", context, status=refusal.status)
    return redirect(seeking.enter(game, player, pace))


@require_safe
def wait(request: HttpRequest, seek_id: int) -> HttpResponse:
    """Asking keeps the place. A script may ask for JSON, and is told where to go."""
    seek = seeking.stay(seek_id, request.user.pk) if request.user.pk else None
    if seek is None:
        messages.info(request, _("You are no longer waiting for an opponent."))
        destination = reverse("lobby:home")
    else:
        destination = seek.match.get_absolute_url() if seek.match else ""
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
    return redirect("lobby:home")
