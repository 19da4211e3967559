"""A tournament's socket. It says what has changed, and each page fetches its own view of that."""

import re
from functools import partial

import msgspec
from channels.db import database_sync_to_async
from django.urls import path
from django.utils import translation

from boardgames.matches import presence
from boardgames.matches.live.sockets import LiveSocket, message
from boardgames.matches.scene import Scene
from boardgames.realtime import broadcast
from boardgames.realtime.compression import Compression
from boardgames.realtime.hub import Notice, hub
from boardgames.tournaments import changing
from boardgames.tournaments.models import Tournament
from boardgames.tournaments.pages import small_boards

_WATCH = re.compile(rf"watch((?: [A-Za-z0-9]{{1,32}}){{0,{small_boards.MOST}}})")


class TournamentSocket(LiveSocket):
    place = presence.ELSEWHERE
    watched: frozenset[str] = frozenset()

    async def connect(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        if not await database_sync_to_async(Tournament.objects.filter(code=code).exists)():
            await self.close()
            return
        await self.follow(changing.topic(code))
        await super().connect()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (asked := _WATCH.fullmatch(text_data or "")) and not self.scope.get("outsider"):
            await self.watch(asked[1].split())
        else:
            await super().receive(text_data, bytes_data)

    async def watch(self, codes: list[str]) -> None:
        """A big screen names the matches that it shows. Whoever has a match's code may watch it."""
        topics = frozenset(map(broadcast.match_topic, codes))
        left, self.watched = set(self.watched - topics), topics
        self.topics -= left
        await hub.leave(left, self.hear)
        for topic in topics - self.topics:
            await self.follow(topic)

    async def on_tournament(self, notice: Notice) -> None:
        await self.tell("tournament", revision=int(notice.body))

    async def on_said(self, notice: Notice) -> None:
        if self.user_id is not None:
            await self.tell("said")

    async def on_scene(self, notice: Notice) -> None:
        notice.afterwards.append(partial(self.send_board, notice))  # The players' boards go first.

    async def send_board(self, notice: Notice) -> None:
        scene = notice.once("scene", lambda: msgspec.json.decode(notice.body, type=Scene))
        if scene.started:
            text = notice.once(("small", self.language), lambda: self.draw(scene))
            await self.send(text, Compression.ALONE)

    def draw(self, scene: Scene) -> str:
        with translation.override(self.language):
            return message("small-board", html=small_boards.draw(scene))


sockets = [path("ws/tournaments/<slug:code>/", TournamentSocket.as_asgi())]
