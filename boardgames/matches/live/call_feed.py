"""Keeps a page's call bar up to date, over whichever socket that page has.

The database is read when the player's tables change. A move is taken from its scene.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import partial

import msgspec
from channels.db import database_sync_to_async
from django.utils import translation

from boardgames.accounts.models import User
from boardgames.matches import calls, presence
from boardgames.matches.pages import table_calls
from boardgames.matches.pages.call_bar import Bar
from boardgames.matches.scene import Scene
from boardgames.realtime import broadcast
from boardgames.realtime.hub import Notice, hub

logger = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.5
"""The least time between two readings for one socket."""
_CHANGES = {"calls", "own_tables"}


class CallFeed:
    def __init__(self, user_id: int, language: str, send: Callable[..., Awaitable[None]]) -> None:
        self.user_id, self.language, self.send = user_id, language, send
        self.here = ""
        self.bar = Bar()
        self.topics: set[str] = set()
        self.shown: set[str] = set()
        self.outdated = self.at_database = False
        self.reading: asyncio.Task[None] | None = None
        self.closed = False
        self.hidden = self.resting = False

    def ask(self, here: str, shown: list[str]) -> None:
        """The page gives its path, and the matches that its player has now seen."""
        self.here, self.hidden = here, False
        self.shown = set([*shown, *self.shown][: table_calls.MOST])
        self._read_again()

    async def close(self) -> None:
        self.closed = True
        if self.reading:
            await self.reading  # Not cancelled, as the page may have left by answering a call.
        await hub.leave(self.topics, self._hear)

    def _read_again(self) -> None:
        self.outdated = True
        if self.reading is None and not self.closed:
            self.reading = asyncio.create_task(self._keep_reading(), context=Context())

    async def _keep_reading(self) -> None:
        try:
            await self._follow({broadcast.player_topic(self.user_id)} | self.topics)
            while self.outdated and (self.shown or not self.closed):
                self.outdated, shown, self.shown = False, self.shown, set()
                self.at_database = True
                self.bar = await database_sync_to_async(self._read)(shown)
                self.at_database = False
                live = [call.match for call in self.bar.calls if call.match]
                topics = {broadcast.player_topic(self.user_id), *map(broadcast.match_topic, live)}
                # A move may have come before its match was followed.
                self.outdated |= not topics <= self.topics
                await self._follow(topics)
                await self._send_bar()
                await asyncio.sleep(_PAUSE_SECONDS)
        except Exception as error:
            logger.warning("Could not read a player's calls; their page asks again: %r", error)
        finally:
            self.reading, self.at_database = None, False

    def _read(self, shown: set[str]) -> Bar:
        if shown:
            calls.note_shown(self.user_id, shown)
        player = User.objects.filter(pk=self.user_id).first()
        with translation.override(self.language):
            return Bar.of(player, self.here) if player else Bar()

    async def _follow(self, topics: set[str]) -> None:
        joined, left, self.topics = topics - self.topics, self.topics - topics, topics
        for topic in joined:
            await hub.join(topic, self._hear)
        await hub.leave(left, self._hear)

    async def _hear(self, notice: Notice) -> None:
        if notice.kind in _CHANGES:
            self._read_again()
        elif notice.kind != "scene":
            return
        elif not self._has_board_open(notice.topic):
            notice.afterwards.append(partial(self._take_move, notice))  # The boards go first.
        elif not self.resting:
            self.resting = True
            await self.send("calls-rest")

    def _has_board_open(self, topic: str) -> bool:
        """That tab shows the turn and chimes, so a hidden one can wait until it is seen."""
        return self.hidden and any(
            presence.register.sockets[self.user_id, call.match]
            for call in self.bar.calls
            if broadcast.match_topic(call.match) == topic
        )

    async def _take_move(self, notice: Notice) -> None:
        scene = notice.once("scene", lambda: msgspec.json.decode(notice.body, type=Scene))
        if self.at_database or scene.over:
            self._read_again()  # What is being read may be older than this move.
        old = next((call for call in self.bar.calls if call.match == scene.code), None)
        if old is None or scene.revision <= old.revision:
            return
        self._speak()
        new = table_calls.in_play(scene, self.user_id)
        others = [call for call in self.bar.calls if call is not old]
        self.bar.calls = calls.in_order([*others, new] if new else others)
        await self._send_bar()

    async def _send_bar(self) -> None:
        self._speak()
        self.resting = False
        await self.send("calls", **self.bar.fields())

    def _speak(self) -> None:
        if translation.get_language() != self.language:
            translation.activate(self.language)  # The task keeps it, so this is seldom needed.
