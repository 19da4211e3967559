"""Holds every page and socket of a members-only site to what `outsiders` allows."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

from channels.db import database_sync_to_async
from channels.security.websocket import WebsocketDenier
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from boardgames.accounts import guests, membership
from boardgames.accounts.middleware import Middleware
from boardgames.accounts.models import Policy, User
from boardgames.club import outsiders, seat_links
from boardgames.lobby.pages.newcomers import new_guest
from boardgames.matches.models import Visitor
from boardgames.web.refusals import Refusal
from boardgames.web.responses import opens_a_page, private

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]

_GUESTS_SOCKETS: dict[str, Callable[..., bool]] = {
    r"/ws/calls/": lambda guest: True,
    r"/ws/matches/([A-Za-z0-9]+)/": outsiders.is_at_table,
    r"/ws/tournaments/([A-Za-z0-9]+)/": outsiders.is_in_event,
}


class MembersOnlyMiddleware(Middleware):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        name = request.resolver_match.view_name if request.resolver_match else ""
        if name in outsiders.FOR_ANYONE or not membership.is_outsider(request.user):
            return None
        guest, allows = guests.guest_of(request), outsiders.FOR_GUESTS.get(name)
        if guest and allows and allows(guest, request):
            return None
        if link := seat_links.joined_by(request):
            return _take_seat(request, link)
        if opens_a_page(request):
            return private(redirect_to_login(request.get_full_path()))
        return private(redirect("account_login"))


def _take_seat(request: HttpRequest, link: seat_links.SeatLink) -> HttpResponse:
    """In place of the route's own view, which would show the table beside a refusal."""
    if not link.is_open_to(request.user):
        messages.error(request, _("This link has no free seat for a guest."))
    elif request.user.is_authenticated or "nickname" in request.POST:
        try:
            link.take_seat(request.user if request.user.is_authenticated else new_guest(request))
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            return redirect(link.page_url)
    return redirect_to_login(link.page_url)


def members_only_sockets(sockets: Application) -> Application:
    """A socket that is let in though its user is no member has `outsider` in its scope."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        visitor = scope["user"]
        if membership.is_member(visitor) or not await database_sync_to_async(_is_members_only)():
            await sockets(scope, receive, send)
        elif await database_sync_to_async(_may_listen)(visitor, scope["path"]):
            await sockets({**scope, "outsider": True}, receive, send)
        else:
            await WebsocketDenier()(scope, receive, send)

    return application


def _is_members_only() -> bool:
    """Not from the cached policy: a socket that slipped in would stay open."""
    return Policy.objects.filter(members_only=True).exists()


def _may_listen(visitor: Visitor, path: str) -> bool:
    return isinstance(visitor, User) and any(
        (found := re.fullmatch(pattern, path)) and allows(visitor, *found.groups())
        for pattern, allows in _GUESTS_SOCKETS.items()
    )
