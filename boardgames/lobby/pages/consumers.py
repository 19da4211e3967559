"""The lobby's socket: it sends the open tables, and says when the viewer's own matches change."""

import asyncio
import logging
from contextvars import Context
from functools import partial

import msgspec
from channels.db import database_sync_to_async
from django.utils import translation

from boardgames.lobby import listing, tables
from boardgames.matches.live.sockets import LiveSocket, message
from boardgames.matches.models import Seat, Status
from boardgames.matches.scene import Scene
from boardgames.realtime import broadcast
from boardgames.realtime.compression import Compression
from boardgames.realtime.hub import Notice, hub

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1.0
"""The least time between two lists, however many tables change."""
_BURST_SECONDS = 0.1
SOCKETS_AT_A_TIME = 4
BREATH_SECONDS = 0.003
"""Between those, so that moves go first. Two thousand watchers are told in about two seconds."""


class TableFeed:
    """Reads and draws the tables once for all who watch, so that a change starts no stampede."""

    def __init__(self) -> None:
        self.sockets: set[LobbySocket] = set()
        self.changed = asyncio.Event()
        self.task: asyncio.Task[None] | None = None

    async def add(self, socket: "LobbySocket") -> None:
        await hub.join(tables.TOPIC, self.hear)
        self.task = self.task or asyncio.create_task(self.run(), context=Context())
        self.sockets.add(socket)

    async def hear(self, notice: Notice) -> None:
        self.changed.set()

    async def run(self) -> None:
        while await self.changed.wait():
            self.changed.clear()
            try:
                await self.send_tables()
            except Exception as error:
                logger.warning("Could not list the open tables: %r", error)
            await asyncio.sleep(PAUSE_SECONDS)

    async def send_tables(self) -> None:
        sockets = list(self.sockets)
        if not sockets:
            return
        rows = await database_sync_to_async(_rows)({socket.language for socket in sockets})
        messages: dict[str, str] = {}
        for count, socket in enumerate(sockets, start=1):
            html = listing.rows_for(socket.user_id, rows[socket.language])
            if html not in messages:
                messages[html] = message("tables", html=html)
            if socket in self.sockets:
                await socket.send(messages[html], Compression.ALONE)
            if count % SOCKETS_AT_A_TIME == 0:
                await asyncio.sleep(BREATH_SECONDS)


def _rows(languages: set[str]) -> dict[str, list[listing.TableRow]]:
    open_tables, rows = listing.first_tables(), {}
    for language in languages:
        with translation.override(language):
            rows[language] = listing.first_rows(open_tables)
    return rows


feed = TableFeed()


class LobbySocket(LiveSocket):
    """A move costs it a word on whose turn it is. For anything else, its page fetches the list."""

    _outdated = False
    _telling: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        self._turns: dict[str, bool] = {}
        self._names: dict[str, tuple[str, ...]] = {}
        await self.follow_own_matches()
        await super().connect()
        await feed.add(self)

    async def disconnect(self, code: int) -> None:
        feed.sockets.discard(self)

    async def follow_own_matches(self) -> None:
        if self.user_id is None:
            return
        seats = Seat.objects.filter(user=self.user_id, ended_at=None)
        for code in await database_sync_to_async(list)(seats.values_list("match__code", flat=True)):
            await self.follow(broadcast.match_topic(code))

    async def on_own_tables(self, notice: Notice) -> None:
        await self.follow(broadcast.match_topic(notice.body.decode()))
        self._list_changed()

    async def on_scene(self, notice: Notice) -> None:
        notice.afterwards.append(partial(self._take_scene, notice))  # The boards go first.

    async def _take_scene(self, notice: Notice) -> None:
        scene = notice.once("scene", lambda: msgspec.json.decode(notice.body, type=Scene))
        if scene.status in (Status.OVER, Status.CANCELLED):
            await self._stop_following(scene.code)
        if scene.status != Status.PLAYING or scene.pace.days:  # Its row shows the time left.
            self._list_changed()
            return
        if self._names.get(scene.code, scene.names) != scene.names:
            self._list_changed()
        self._names[scene.code] = scene.names
        yours = scene.seat_of(self.user_id) in scene.to_move
        if self._turns.get(scene.code) != yours:
            self._turns[scene.code] = yours
            await self.send(message("turn", code=scene.code, revision=scene.revision, yours=yours))

    async def _stop_following(self, code: str) -> None:
        self._turns.pop(code, None)
        self._names.pop(code, None)
        self.topics.discard(broadcast.match_topic(code))
        await hub.leave({broadcast.match_topic(code)}, self.hear)

    def _list_changed(self) -> None:
        self._outdated = True
        self._telling = self._telling or asyncio.create_task(self._tell(), context=Context())

    async def _tell(self) -> None:
        """Once for a burst of changes, and then at most once in each pause."""
        try:
            await asyncio.sleep(_BURST_SECONDS)
            while self._outdated and not self.gone:
                self._outdated = False
                await self.send(message("own"))
                await asyncio.sleep(PAUSE_SECONDS)
        finally:
            self._telling = None
