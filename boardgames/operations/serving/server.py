"""daphne on a socket that is already bound, with a limit on what it takes in."""

# ruff: noqa: N802 (the method names are Twisted's)

import asyncio
import gc
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

# Importing daphne.server installs Twisted's reactor, so it must come first.
from daphne.server import Server

# isort: split
from daphne.http_protocol import HTTPFactory, WebRequest
from django.conf import settings
from django.db import InterfaceError, OperationalError
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from boardgames.asgi import application
from boardgames.operations.serving import capacity
from boardgames.operations.serving.intake import GuardedChannel
from boardgames.operations.serving.socket_compression import MOST_INFLATED, accept_offer
from boardgames.operations.serving.socket_guard import GuardedSocket
from boardgames.web import precedence

logger = logging.getLogger(__name__)

_UNBUFFERED = (b"X-Accel-Buffering", b"no")
_MOST_IN_THE_KERNEL = 64 * 1024


class GuardedRequest(WebRequest):  # type: ignore[misc]
    """daphne alone stores a body of any size before Django can refuse it."""

    received = 0
    refused = False
    live = False
    """Whether its answer is news, which is worth nothing to a client that has stopped reading."""

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # Keeps the body in memory, which the limit makes safe.
        # Otherwise any client could change what reverse() returns.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        if length and length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        self.received += len(data)
        if self.received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self.refused:
            super().requestReceived(command, path, version)

    def refuse(self) -> None:
        self.channel.turn_away(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    def go_live(self) -> None:
        self.live = True
        self.channel.release()
        # The kernel would hold megabytes for a stalled client, and a vanished one for minutes.
        options = {
            "TCP_NOTSENT_LOWAT": _MOST_IN_THE_KERNEL,
            "TCP_USER_TIMEOUT": settings.REQUEST_SECONDS * 1000,
        }
        for name, value in options.items():
            with suppress(AttributeError, OSError):  # Not every system has them.
                wire = self.channel.transport.getHandle()
                wire.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)

    def forget(self) -> None:
        self.refused = True
        self.requestHeaders.removeHeader(b"expect")
        if self.content is not None:
            self.content.close()


class GuardedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = GuardedChannel

    def buildProtocol(self, addr: object) -> Any:
        if not capacity.has_room_for_connection():
            return None
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = GuardedRequest
        return protocol


class _Flow:
    """A producer, through which Twisted tells whether a connection can take more."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()

    def pauseProducing(self) -> None:
        self.has_room.clear()

    def resumeProducing(self) -> None:
        self.has_room.set()

    def stopProducing(self) -> None:
        self.has_room.set()


async def serve_or_refuse(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """A socket that meets an outage is closed at once, so that its page polls."""
    try:
        await application(scope, receive, send)
    except (OperationalError, InterfaceError) as error:
        if scope["type"] != "websocket":
            raise
        logger.warning("A socket needs the database: %s", error)
        await send({"type": "websocket.close"})


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        super().__init__(
            serve_or_refuse,
            endpoints=["adopted below"],
            ready_callable=self.adopt,
            websocket_max_message_size=MOST_INFLATED,
            websocket_max_frame_size=settings.SOCKET_MAX_MESSAGE_SIZE,
        )
        # By the machine's clock, daphne's timers would all stop for as long as that is set back.
        reactor.seconds = time.monotonic  # type: ignore[method-assign,misc]
        self.endpoints: list[str] = []
        self.listener = listener
        self.on_ready = on_ready

    def adopt(self) -> None:
        gc.freeze()  # What is loaded by now stays, and a full collection need not stop for it.
        capacity.raise_file_limit()
        precedence.switch_threads_often()
        self.ws_factory.protocol = GuardedSocket
        self.ws_factory.perMessageCompressionAccept = accept_offer
        self.listener.setblocking(False)
        reactor.adoptStreamPort(self.listener.fileno(), self.listener.family, GuardedFactory(self))
        self.listener.close()
        reactor.callWhenRunning(self.on_ready)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if _UNBUFFERED in message.get("headers", ()) and protocol.channel is not None:
            protocol.go_live()
        if not message.get("more_body"):
            await super().handle_reply(protocol, message)
            return
        if protocol.channel is None:
            # Its client has left, and only a stream that waits can be cancelled.
            await asyncio.sleep(0)
            return
        # daphne alone would buffer a whole stream for a client that reads slowly.
        protocol.registerProducer(flow := _Flow(), streaming=True)
        try:
            await super().handle_reply(protocol, message)
            if not flow.has_room.is_set():
                async with asyncio.timeout(settings.REQUEST_SECONDS if protocol.live else None):
                    await flow.has_room.wait()
        except TimeoutError:
            if protocol.channel is not None:
                protocol.channel.transport.abortConnection()
        finally:
            if protocol.channel is not None:
                protocol.unregisterProducer()

    def kill_all_applications(self) -> Any:
        # daphne's own fails on a connection that has no application, and then cancels no more.
        tasks = [details.get("application_instance") for details in self.connections.values()]
        running = [task for task in tasks if task and task.cancel()]
        return Deferred.fromFuture(asyncio.gather(*running, return_exceptions=True))
