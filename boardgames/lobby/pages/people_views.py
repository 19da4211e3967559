"""The pages for finding people, and for following and challenging them."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from boardgames.accounts.models import User
from boardgames.lobby import admission, following, listing, people
from boardgames.web.paging import page_of
from boardgames.web.refusals import Refusal
from boardgames.web.responses import game_or_404, private

MAX_ONLINE = 30
MAX_WATCHABLE = 30
_BOTS_SHOWN = 30


@require_safe
def online(request: HttpRequest) -> HttpResponse:
    viewer = request.user.pk
    others = people.players_online(viewer).exclude(followers__follower=viewer or 0)
    players = page_of(request, others, MAX_ONLINE, "players")
    matches = page_of(request, listing.matches_to_watch(viewer), MAX_WATCHABLE, "watch")
    context = {
        "friends": people.followed_by(viewer) if viewer else [],
        "online": people.as_people(players),
        "online_page": players,
        "watchable": listing.with_terms(matches),
        "watch_page": matches,
    }
    return private(render(request, "lobby/online.html", context))


@require_safe
def bots(request: HttpRequest) -> HttpResponse:
    slug = request.GET.get("game", "").strip()
    game = game_or_404(slug) if slug else None
    context = {
        "game": game if game and game.seats_two and admission.is_offered(game.slug) else None,
        "page": page_of(request, people.bots(request.user.pk), _BOTS_SHOWN),
    }
    return private(render(request, "lobby/bots.html", context))


@require_safe
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name), is_active=True)
    if player.is_banned:
        return redirect(player)
    games = [game for game in admission.offered_games() if game.seats_two]
    context = {"player": player, "games": games}
    return render(request, "lobby/challenge.html", context)


@require_POST
def follow(request: HttpRequest, name: str, *, wanted: bool) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    if not isinstance(request.user, User):
        return redirect_to_login(player.get_absolute_url())
    try:
        (following.follow if wanted else following.unfollow)(request.user, player)
    except Refusal as refusal:
        context = {"player": player, "refusal": refusal}
        return render(request, "lobby/refused.html", context, status=refusal.status)
    done = _("You now follow %(name)s.") if wanted else _("You no longer follow %(name)s.")
    messages.success(request, done % {"name": player})
    return redirect(player if player.is_active else "lobby:online")
