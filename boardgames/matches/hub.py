"""One subscription to the channel layer for the whole process, shared by all of its sockets.

A channel for each socket would copy, decode and draw every message once for each of them.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextvars import Context
from dataclasses import dataclass, field
from typing import Any, TypeVar

from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass
class Notice:
    topic: str
    kind: str
    body: bytes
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
        self.channel = ""
        self.relay: asyncio.Task[None] | None = None
        self.subscribing = asyncio.Lock()

    async def join(self, topic: str, listener: Listener) -> None:
        layer = get_channel_layer()
        async with self.subscribing:
            if self.relay is None:
                self.channel = await layer.new_channel()
                # In a context of its own, as it outlives the socket that started it.
                self.relay = asyncio.create_task(self._relay(), context=Context())
            if topic not in self.listeners:
                await layer.group_add(topic, self.channel)
            self.listeners.setdefault(topic, set()).add(listener)

    async def leave(self, topic: str, listener: Listener) -> None:
        async with self.subscribing:
            listeners = self.listeners.get(topic, set())
            listeners.discard(listener)
            if not listeners and self.listeners.pop(topic, None) is not None:
                await get_channel_layer().group_discard(topic, self.channel)

    async def _relay(self) -> None:
        while True:
            message = await get_channel_layer().receive(self.channel)
            notice = Notice(message["topic"], message["type"], message["body"])
            for listener in list(self.listeners.get(notice.topic, ())):
                try:
                    await listener(notice)
                except Exception:
                    logger.exception("A socket failed on a notice of the kind %r", notice.kind)


class LocalLayer(InMemoryChannelLayer):  # type: ignore[misc]
    def _clean_expired(self) -> None:
        """Nothing expires, as the hub reads every message and leaves every group.

        Channels would scan all groups for each message, and drop their members after a day.
        """


hub = Hub()
