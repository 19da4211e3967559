from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from boardgames.accounts.middleware import Middleware
from boardgames.accounts.models import User
from boardgames.matches.models import Status
from boardgames.moderation import standing
from boardgames.moderation.pages import player_views
from boardgames.web.responses import by_htmx, opens_a_page

ALWAYS_OPEN = frozenset(
    {
        "moderation:standing",
        "moderation:appeal",
        "account_logout",
        "accounts:log_out_everywhere",
        "account_reauthenticate",
        "mfa_reauthenticate",
        "accounts:preferences",
        "administration:conduct",
        "privacy:about",
        "privacy:download",
        "privacy:delete",
        "notifications:bell",
        "notifications:unsubscribe",
        "notifications:service_worker",
        "lobby:manifest",
        "matches:calls",
        "operations:health",
        "operations:robots",
    }
)


class StandingMiddleware(Middleware):
    """Confines a banned player, and leads others to a sanction that they have to see."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        if name in ALWAYS_OPEN or not isinstance(player := request.user, User):
            return None
        if player.is_banned:
            return _confine(request, player)
        if not opens_a_page(request) or name == "moderation:rename":
            return None
        if player.must_rename:
            if not _is_on_the_clock(request, player):
                return _by_way_of("moderation:rename", request)
            messages.warning(request, render_to_string("moderation/rename_news.html", {}, request))
            return None
        if not standing.has_news(player):
            return None
        if name != "matches:match":
            return _by_way_of("moderation:standing", request)
        # Their clock may be running, so the news comes to the table.
        unseen = {"sanction": player.sanctions.unseen().first()}
        messages.warning(request, render_to_string("moderation/news.html", unseen))
        return None


def _is_on_the_clock(request: HttpRequest, player: User) -> bool:
    """Whether this is the page of a live match of theirs."""
    route = request.resolver_match
    if route is None or route.view_name != "matches:match":
        return False
    live = player.seats.filter(match__status=Status.PLAYING, match__pace_text__contains="+")
    return live.filter(match__code=route.kwargs["code"]).exists()


def _confine(request: HttpRequest, player: User) -> HttpResponse:
    if by_htmx(request):
        onward = {"HX-Redirect": reverse("moderation:standing")}
        return HttpResponseForbidden(_("Your account is banned."), headers=onward)
    return player_views.standing_page(request, player, status=403)


def _by_way_of(route: str, request: HttpRequest) -> HttpResponse:
    return redirect(reverse(route, query={"next": request.get_full_path()}))
