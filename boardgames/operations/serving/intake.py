"""A deadline for a whole request to arrive, and a cap on what all requests hold in memory.

Twisted's own timeout starts afresh with every byte.
"""

# ruff: noqa: N802 (the method names are Twisted's)

import asyncio
from http import HTTPStatus
from typing import Any

from django.conf import settings
from twisted.web.http import HTTPChannel

from boardgames.operations.outages import RETRY_SECONDS
from boardgames.operations.serving import turning_away

_LINGER_SECONDS = 5
MOST_BYTES = 16 * 1024 * 1024
MOST_WITH_LARGE = 12 * 1024 * 1024
"""The rest is kept for small requests, such as moves."""
_LARGE = 32 * 1024
_OVERHEAD = 8 * 1024
"""About what a request takes beside its own bytes."""


class _Buffers:
    def __init__(self) -> None:
        self.total = 0
        self.arriving: set[GuardedChannel] = set()

    def make_room(self) -> None:
        """Drop the largest of the requests that are still arriving."""
        while self.total > MOST_WITH_LARGE and self.arriving:
            largest = max(self.arriving, key=lambda channel: channel.held)
            if largest.held <= _LARGE and self.total <= MOST_BYTES:
                return
            largest.turn_away(HTTPStatus.TOO_MANY_REQUESTS)


_buffers = _Buffers()
_Channel: Any = HTTPChannel  # Twisted's annotations are partial, and mypy misreads its interfaces.


class GuardedChannel(_Channel):  # type: ignore[misc]
    """One connection. Its request counts against the cap from its first byte until its answer."""

    held = 0
    _whole = _turned_away = False
    _deadline: asyncio.TimerHandle | None = None

    def dataReceived(self, data: bytes) -> None:
        if self._turned_away:
            return
        if data and not self._whole:
            self._hold(len(data) + (self.held or _OVERHEAD))
            _buffers.arriving.add(self)
        super().dataReceived(data)
        if self in _buffers.arriving:
            loop = asyncio.get_running_loop()
            self._deadline = self._deadline or loop.call_later(settings.REQUEST_SECONDS, self._late)
        _buffers.make_room()

    def allContentReceived(self) -> None:
        if self._turned_away:
            return
        self._whole, request = True, self.requests[-1]
        self._stop_waiting()
        super().allContentReceived()
        if request.transport is None:  # daphne has made a socket of the connection.
            self._hold(0)

    def requestDone(self, request: Any) -> None:
        self._whole = False
        self._hold(0)
        super().requestDone(request)

    def connectionLost(self, reason: Any) -> None:
        self._stop_waiting()
        self._hold(0)
        super().connectionLost(reason)

    def release(self) -> None:
        """For a request whose answer has no end. Enough of them would leave no room for others."""
        self.requests[0].content.close()
        self._hold(0)

    def turn_away(self, status: HTTPStatus) -> None:
        """Answer a request that has not fully arrived, and forget it."""
        self._turned_away = True
        self._stop_waiting()
        self._hold(0)
        for request in self.requests:
            request.forget()
        # Twisted keeps the path only here until the request is whole.
        # Needed by `test_the_servers_own_refusals_are_json`.
        path = getattr(self, "_path", b"").partition(b"?")[0].decode("latin-1")
        content_type, body = turning_away.answer(status, path)
        head = [
            f"HTTP/1.1 {status.value} {status.phrase}",
            f"Content-Type: {content_type}",
            f"Content-Length: {len(body)}",
            "Connection: close",
        ]
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            head.append(f"Retry-After: {RETRY_SECONDS}")
        self.transport.write("\r\n".join([*head, "", ""]).encode() + body)
        # Closing while the client still sends would reset the connection and lose the answer.
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)

    def _late(self) -> None:
        self.turn_away(HTTPStatus.REQUEST_TIMEOUT)

    def _hold(self, size: int) -> None:
        _buffers.total += size - self.held
        self.held = size

    def _stop_waiting(self) -> None:
        _buffers.arriving.discard(self)
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
