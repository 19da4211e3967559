"""A match's socket: it sends its viewer each new board, and takes their moves."""

import json
from functools import partial

import msgspec
from channels.db import database_sync_to_async
from django.utils import translation

from boardgames.matches import presence
from boardgames.matches.live import socket_moves
from boardgames.matches.live.sockets import LiveSocket, message
from boardgames.matches.models import Match
from boardgames.matches.pages.drawing import draw_board
from boardgames.matches.scene import Scene
from boardgames.realtime import broadcast
from boardgames.realtime.compression import Compression
from boardgames.realtime.hub import Notice


class PageSocket(LiveSocket):
    """For a page that needs a socket only for its player's calls."""

    place = presence.ELSEWHERE


class MatchSocket(LiveSocket):
    wants_presence = False

    async def connect(self) -> None:
        self.code = self.place = self.scope["url_route"]["kwargs"]["code"]
        if not await database_sync_to_async(Match.objects.filter(code=self.code).exists)():
            await self.close()
            return
        # Followed first: the page fetches its board once accepted, and so misses no change.
        await self.follow(broadcast.match_topic(self.code))
        await super().connect()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if text_data == "presence" and not self.wants_presence:
            self.wants_presence = True
            connected = await database_sync_to_async(presence.connected_seats)([self.code])
            await self.send(message("presence", seats=connected[self.code]))
        elif text_data and text_data.startswith("{"):
            user = self.scope["user"]
            if not (self.user_id and await socket_moves.play(self.code, user, text_data)):
                await self.send(message("refused"))
        else:
            await super().receive(text_data, bytes_data)

    async def on_presence(self, notice: Notice) -> None:
        if self.wants_presence:
            await self.send(message("presence", seats=json.loads(notice.body)))

    async def on_for_some(self, notice: Notice) -> None:
        user_ids, text = notice.once("parts", lambda: json.loads(notice.body))
        if self.user_id in user_ids:
            await self.send(text)

    async def on_coming_scene(self, notice: Notice) -> None:
        scene = _scene(notice)
        if scene.started and _is_waiting_for_it(scene, seat := scene.seat_of(self.user_id)):
            await self.prepare_to_send(self.board(notice, scene, seat))

    async def on_scene(self, notice: Notice) -> None:
        scene = _scene(notice)
        if not scene.started:
            # A waiting table looks different to each visitor, so each fetches their own.
            await self.send(message("stale"))
            if self.scope.get("outsider") and scene.seat_of(self.user_id) is None:
                await self.on_login_changed(notice)  # They may have given up their seat.
            return
        seat = scene.seat_of(self.user_id)
        if _is_waiting_for_it(scene, seat):
            await self.send_board(notice, scene)
        else:
            notice.afterwards.append(partial(self.send_board, notice, scene))

    async def send_board(self, notice: Notice, scene: Scene) -> None:
        seat = scene.seat_of(self.user_id)
        compression = Compression.ALONE if seat is None else Compression.IN_CONTEXT
        await self.send(self.board(notice, scene, seat), compression)

    def board(self, notice: Notice, scene: Scene, seat: int | None) -> str:
        return notice.once((seat, self.language), lambda: self.draw(scene, seat))

    def draw(self, scene: Scene, seat: int | None) -> str:
        if translation.get_language() != self.language:
            translation.activate(self.language)  # For the hub's task, which keeps it till the next.
        return message("board", html=draw_board(scene, seat))


def _scene(notice: Notice) -> Scene:
    return notice.once("scene", lambda: msgspec.json.decode(notice.body, type=Scene))


def _is_waiting_for_it(scene: Scene, seat: int | None) -> bool:
    """The mover knows what they played, and spectators have no clock running."""
    mover = scene.log[0].seat if scene.log else None
    return seat not in (None, mover) and (seat in scene.to_move or len(scene.sitters) == 2)
