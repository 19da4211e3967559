"""Limits on one socket, held below the application: daphne's queues have no bounds."""

# ruff: noqa: N802 (the method names are Autobahn's)

import time
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from django.conf import settings

from boardgames.operations.serving import capacity
from boardgames.operations.serving.socket_compression import CompressingSocket

MOST_MESSAGES = 1000
"""In one span, and also waiting to be dealt with."""
SPAN_SECONDS = 5
MOST_UNSENT_BYTES = 1024 * 1024
POLICY_VIOLATION = 1008


class GuardedSocket(CompressingSocket):
    span_ends = 0.0
    heard = 0

    def onConnect(self, request: Any) -> Any:
        if not capacity.has_room_for_socket(self.transport.fileno()):
            raise ConnectionDeny(503, "Too many sockets")  # type: ignore[no-untyped-call]
        return super().onConnect(request)

    def onClose(self, *args: Any) -> None:
        if hasattr(self, "server"):  # daphne never learnt of one that was refused.
            super().onClose(*args)

    def onMessage(self, payload: bytes = b"", *args: Any) -> None:
        if len(payload) > settings.SOCKET_MAX_MESSAGE_SIZE:
            self.dropConnection(abort=True)
        elif self.admit():
            super().onMessage(payload, *args)

    def onPing(self, payload: bytes) -> None:
        if self.admit():
            super().onPing(payload)

    def admit(self) -> bool:
        if (now := time.monotonic()) >= self.span_ends:
            self.span_ends, self.heard = now + SPAN_SECONDS, 0
        self.heard += 1
        if self.heard <= MOST_MESSAGES and self.application_queue.qsize() < MOST_MESSAGES:
            return True
        if self.state == self.STATE_OPEN:
            reason = f"At most {MOST_MESSAGES} messages in {SPAN_SECONDS} seconds."
            self.sendCloseFrame(code=POLICY_VIOLATION, reasonUtf8=reason.encode())
        return False

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        # Autobahn would hold our boards to the limit that is meant for what clients send.
        limit = self.maxMessagePayloadSize
        self.maxMessagePayloadSize: int = 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = limit

    def sendData(self, data: bytes = b"", *args: Any, **kwargs: Any) -> None:
        wire = self.transport
        # Twisted has no public count of unsent bytes.
        # Needed by `test_a_client_that_never_reads_is_cut_off`.
        unsent = len(wire.dataBuffer) - wire.offset + wire._tempDataLen
        if unsent > MOST_UNSENT_BYTES:
            wire.abortConnection()  # A client that does not read would not read a farewell.
            return
        if not unsent and self.state == self.STATE_OPEN and not wire.disconnecting:
            # Twisted would write on a later turn of the loop, behind the other boards' drawing.
            written = wire.writeSomeData(data)
            data = data[written:] if isinstance(written, int) else data
        if data:
            super().sendData(data, *args, **kwargs)
