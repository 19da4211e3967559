"""One subscription to the channel layer for the whole process, shared by all of its sockets.

A channel for each socket would copy, decode and draw every message once for each of them.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_SECONDS = 2


@dataclass
class Notice:
    topic: str
    kind: str
    body: bytes
    afterwards: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """What a listener leaves until the urgent messages are on the wire."""
    _made: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Work that all who hear this notice can share."""
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made


Listener = Callable[[Notice], Awaitable[None]]


class Hub:
    def __init__(self) -> None:
        self.listeners: dict[str, set[Listener]] = {}
        self.subscribed: set[str] = set()
        self.channel = ""
        self.relay: asyncio.Task[None] | None = None
        self.subscribing = asyncio.Lock()

    async def join(self, topic: str, listener: Listener) -> None:
        self.listeners.setdefault(topic, set()).add(listener)
        await self._subscribe_as_needed({topic})

    async def leave(self, topics: set[str], listener: Listener) -> None:
        for topic in topics:
            self.listeners.get(topic, set()).discard(listener)
            if not self.listeners.get(topic):
                self.listeners.pop(topic, None)
        await self._subscribe_as_needed(topics)

    async def _subscribe_as_needed(self, topics: set[str]) -> None:
        layer = get_channel_layer()
        async with asyncio.timeout(PATIENCE_SECONDS), self.subscribing:
            if self.relay is None:
                self.channel = await layer.new_channel()
                # In a context of its own, as it outlives the socket that started it.
                self.relay = asyncio.create_task(self._relay(), context=Context())
            for topic in topics:
                if topic in self.listeners and topic not in self.subscribed:
                    await layer.group_add(topic, self.channel)
                    self.subscribed.add(topic)
                elif topic not in self.listeners and topic in self.subscribed:
                    self.subscribed.discard(topic)
                    await layer.group_discard(topic, self.channel)

    async def _relay(self) -> None:
        while True:
            try:
                message = await get_channel_layer().receive(self.channel)
                notice = Notice(message["topic"], message["type"], message["body"])
            except Exception:
                logger.exception("Could not read from the channel layer")
                await asyncio.sleep(PATIENCE_SECONDS)
            else:
                await self._deliver(notice)

    async def _deliver(self, notice: Notice) -> None:
        listeners = self.listeners.get(notice.topic, ())
        await _call_each([partial(listener, notice) for listener in listeners])
        if notice.afterwards:
            # Twisted writes on the loop's next turn, after the tasks that are ready by then.
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            await _call_each(notice.afterwards)
            notice.afterwards.clear()  # They refer to the notice, which could not be freed.


async def _call_each(calls: list[Callable[[], Awaitable[None]]]) -> None:
    for call in calls:
        try:
            await call()
        except Exception:
            logger.exception("A socket failed on a notice")


class LocalLayer(InMemoryChannelLayer):  # type: ignore[misc]
    def _clean_expired(self) -> None:
        """Nothing expires, as the hub reads every message and leaves every group.

        Channels would scan all groups for each message, and drop their members after a day.
        """


hub = Hub()
