"""One subscription to the channel layer for the whole process, shared by all of its sockets.

A channel for each socket would copy, decode and draw every message once for each of them.

A gap in the subscription may have swallowed a board, a ban or a logout. So the hub then tells
everyone that it is deaf, sockets close, and pages poll until it hears again.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from channels.layers import InMemoryChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

T = TypeVar("T")

EVERYONE = "everyone"
COMING = "coming_"
"""Before a kind, for a notice that is not yet true. See `broadcast.forewarn`."""
PATIENCE_SECONDS = 5
PROBE_SECONDS = 1
MOST_UNANSWERED = 3
PROBE = {"type": "probe", "topic": "", "body": b""}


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
        self.hearing = False
        self.has_tried = asyncio.Event()
        self.unanswered = 0
        self.fault: asyncio.Future[Exception] | None = None
        self.expected: Notice | None = None

    async def join(self, topic: str, listener: Listener) -> None:
        """While the hub is deaf, this takes effect once it hears again."""
        self._add({topic}, listener)
        await self._subscribe_once_tried({topic})

    async def leave(self, topics: set[str], listener: Listener) -> None:
        self._remove(topics, listener)
        await self._subscribe_as_needed(topics)

    async def join_all(self, topics: set[str], listener: Listener) -> None:
        """For a task that may be cancelled, which must not break off a command to Redis."""
        self._add(topics, listener)
        await asyncio.shield(self._subscribe_once_tried(topics))

    async def leave_all(self, topics: set[str], listener: Listener) -> None:
        """For such a task too."""
        if topics:
            self._remove(topics, listener)
            await asyncio.shield(self._subscribe_as_needed(topics))

    def _add(self, topics: set[str], listener: Listener) -> None:
        for topic in topics:
            self.listeners.setdefault(topic, set()).add(listener)
        if self.relay is None:
            # In a context of its own, as it outlives the socket that started it.
            self.relay = asyncio.create_task(self._keep_listening(), context=Context())

    def _remove(self, topics: set[str], listener: Listener) -> None:
        for topic in topics:
            self.listeners.get(topic, set()).discard(listener)
            if not self.listeners.get(topic):
                self.listeners.pop(topic, None)

    async def _subscribe_once_tried(self, topics: set[str]) -> None:
        await self.has_tried.wait()
        await self._subscribe_as_needed(topics)

    async def _subscribe_as_needed(self, topics: set[str]) -> None:
        if self.hearing:
            async with self.subscribing:
                if self.hearing:
                    await self._watching(self._subscribe(topics))

    async def _subscribe(self, topics: set[str]) -> None:
        layer = get_channel_layer()
        async with asyncio.timeout(PATIENCE_SECONDS):
            for topic in topics:
                if topic in self.listeners and topic not in self.subscribed:
                    await layer.group_add(topic, self.channel)
                    self.subscribed.add(topic)
                elif topic not in self.listeners and topic in self.subscribed:
                    self.subscribed.discard(topic)
                    await layer.group_discard(topic, self.channel)

    async def _watching(self, work: Awaitable[None]) -> None:
        """A failure of this work leaves the hub deaf."""
        fault = self.fault
        try:
            await work
        except Exception as error:
            if fault and not fault.done():
                self.hearing = False
                fault.set_result(error)

    async def _keep_listening(self) -> None:
        while True:
            self.fault = asyncio.get_running_loop().create_future()
            listening = asyncio.create_task(self._watching(self._listen()))
            probing = asyncio.create_task(self._watching(self._probe()))
            error = await self.fault
            probing.cancel()
            logger.warning("Sockets are closed and pages poll, as Redis failed: %s", error)
            self.has_tried.set()
            await self._deliver(Notice(EVERYONE, "deaf", b""))
            with suppress(Exception):
                await get_channel_layer().flush()
            listening.cancel()  # Only now: before a flush it would try to unsubscribe.
            await asyncio.sleep(PROBE_SECONDS)

    async def _listen(self) -> None:
        layer, fault = get_channel_layer(), self.fault
        async with self.subscribing:
            self.subscribed.clear()
            self.channel = await layer.new_channel()
            await layer.send(self.channel, PROBE)
            await layer.receive(self.channel)
            while missing := self.listeners.keys() - self.subscribed:
                await self._subscribe(missing)
        if fault is None or fault.done():
            return
        if self.has_tried.is_set():
            logger.warning("Redis is back, and sockets are open again")
        self.hearing = True
        self.has_tried.set()
        while True:
            message = await layer.receive(self.channel)
            self.unanswered = 0
            await self._deliver(self._notice(message["topic"], message["type"], message["body"]))

    def _notice(self, topic: str, kind: str, body: bytes) -> Notice:
        """With the work that its listeners have done ahead, if it is just what they expected."""
        notice, expected = Notice(topic, kind, body), self.expected
        if kind.startswith(COMING):
            self.expected = notice
        elif expected and (expected.topic, expected.kind, expected.body) == (
            topic,
            COMING + kind,
            body,
        ):
            notice, self.expected = replace(expected, kind=kind), None
        return notice

    async def _probe(self) -> None:
        """Notice a connection that dies without a word. A loop that is merely busy counts once."""
        layer, self.unanswered = get_channel_layer(), 0
        if isinstance(layer, LocalLayer):
            return
        while self.unanswered <= MOST_UNANSWERED:
            self.unanswered += 1
            if self.hearing:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PROBE_SECONDS):
                        await layer.send(self.channel, PROBE)
                    await asyncio.sleep(PROBE_SECONDS)
            else:
                await asyncio.sleep(PROBE_SECONDS)
        raise TimeoutError("It does not answer")

    async def _deliver(self, notice: Notice) -> None:
        listeners = self.listeners.get(notice.topic, ())
        await _call_each([partial(listener, notice) for listener in listeners])
        if notice.afterwards:
            await _call_each(notice.afterwards)
            notice.afterwards.clear()  # They refer to the notice, which could not be freed.


async def _call_each(calls: list[Callable[[], Awaitable[None]]]) -> None:
    for call in calls:
        try:
            await call()
        except Exception:
            logger.exception("A socket failed on a notice")


class LocalLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """For one process, whose hub reads every message and leaves every group.

    Channels' own makes a task, a queue and a copy for each message. It also scans all groups for
    each (1 ms with 1,000 groups), and drops a group's members after a day.
    """

    def post(self, group: str, message: dict[str, Any]) -> None:
        for channel in self.groups.get(group, ()):
            self._queue(channel).put_nowait(message)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        self.post(group, message)

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        self._queue(channel).put_nowait(message)

    async def receive(self, channel: str) -> dict[str, Any]:
        return await self._queue(channel).get()

    def _queue(self, channel: str) -> asyncio.Queue[dict[str, Any]]:
        if channel not in self.channels:
            self.channels[channel] = asyncio.Queue(self.capacity)
        queue: asyncio.Queue[dict[str, Any]] = self.channels[channel]
        return queue


hub = Hub()
