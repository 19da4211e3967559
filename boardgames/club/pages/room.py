"""The chat of all members, with its page and its socket."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Self

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_safe

from boardgames.accounts import membership
from boardgames.accounts.models import Policy, User
from boardgames.chat import panel, rooms, views
from boardgames.matches import presence
from boardgames.matches.live.sockets import LiveSocket
from boardgames.moderation.pages.responses import for_players
from boardgames.realtime.hub import Notice
from boardgames.web.refusals import Refusal
from boardgames.web.responses import private


class ClubRoom(rooms.Room):
    kind, code, has_guests = "club", "all", False

    def __init__(self) -> None:
        self.page_url, self.chat_url = reverse("club:chat_page"), reverse("club:chat")

    @property
    def is_switched_off(self) -> bool:
        return not Policy.current().club_chat

    @classmethod
    def find(cls, code: str) -> Self | None:
        return cls() if code == cls.code else None

    @classmethod
    def codes_of(cls, player: User) -> Iterable[str]:
        return [cls.code] if membership.is_member(player) else []

    def admits(self, player: User) -> bool:
        return membership.is_member(player)


rooms.register(ClubRoom)


@require_safe
@for_players
def page(request: HttpRequest, player: User) -> HttpResponse:
    return _present(request)


@require_http_methods(["GET", "HEAD", "POST"])
def chat(request: HttpRequest) -> HttpResponse:
    return views.in_room(request, ClubRoom(), lambda refusal: _present(request, refusal))


def _present(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    drawn = panel.chat(request, ClubRoom())
    context = {"chat": drawn and render_to_string(*drawn, request), "refusal": refusal}
    status = refusal.status if refusal else HTTPStatus.OK
    return private(render(request, "club/chat.html", context, status=status))


class ChatSocket(LiveSocket):
    place = presence.ELSEWHERE

    async def connect(self) -> None:
        if not membership.is_member(self.scope["user"]):
            await self.close()
            return
        await self.follow(f"{ClubRoom.kind}.{ClubRoom.code}")
        await super().connect()

    async def on_said(self, notice: Notice) -> None:
        await self.tell("said")


sockets = [path("ws/chat/", ChatSocket.as_asgi())]
