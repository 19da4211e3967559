"""Runs each request from start to finish on one of a few lasting threads.

Moves, pages and passwords each have a queue and threads of their own, so none waits for another.
Programs' moves have theirs too, and give way to people's.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext
from http import HTTPStatus
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpResponse, HttpResponseBase
from django.urls import Resolver404, resolve

from boardgames.api.gate import is_for_api
from boardgames.matches.storage import arrivals
from boardgames.operations.outages import RETRY_SECONDS
from boardgames.operations.serving import turning_away
from boardgames.operations.serving.queues import Queue, QueueFull, Visitor
from boardgames.web import limits, precedence

THREADS = 20
# A second page can use the time for which the first waits for a database on the network.
_PAGES_AT_ONCE = 1 if connection.vendor == "sqlite" else 2
_PASSWORD_FIELD = re.compile(rb'(?:^|&|; name=")\w*password\d?[="]')
_FIELDS_READ = 4096


class PooledHandler(ASGIHandler):
    """Django's own handler makes a thread, and so a database connection, for each request.

    It also crosses to that thread and back for every middleware. This one crosses once.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.moves = Queue(at_once=4, threads=4)
        self.programs_moves = Queue(at_once=_PAGES_AT_ONCE, threads=2)
        self.passwords = Queue(at_once=1, threads=4)
        self.pages = Queue(at_once=_PAGES_AT_ONCE, threads=THREADS - 10)
        pool = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self.respond_in_pool = sync_to_async(self.respond, thread_sensitive=False, executor=pool)

    async def handle(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        scope = {**scope, "arrived": time.monotonic(), "moves_in": _match_moved_in(scope)}
        with body:
            try:
                async with self._turn(scope, body):
                    response = await self.respond_in_pool(scope, body)
            except QueueFull:
                response = _too_busy(scope["path"])
        if response.streaming:
            await self._stream(response, receive, send)
        else:
            await self.send_response(response, send)

    @asynccontextmanager
    async def _turn(self, scope: dict[str, Any], body: IO[bytes]) -> AsyncIterator[None]:
        address = limits.network_of(scope["client"][0]) if scope.get("client") else ""
        headers, code = dict(scope["headers"]), scope["moves_in"]
        if is_for_api(scope["path"]):
            # However many tokens they have, an address's programs share one turn beside its people.
            visitor = Visitor(f"programs at {address}", headers.get(b"authorization", b""))
            queue = self.programs_moves if code else self.pages
        else:
            visitor = Visitor(address, headers.get(b"cookie", b""))
            queue = self.moves if code else self.passwords if _has_password(body) else self.pages
        with arrivals.waiting(code, goes_first=_goes_first(scope)) if code else nullcontext():
            async with queue.turn(visitor):
                yield

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until it ends or its client leaves. daphne would let it run for ten seconds more."""
        sending = asyncio.create_task(self.send_response(response, send))
        # Once the body is read, the only message left to come is "http.disconnect".
        leaving = asyncio.create_task(receive())
        leaving.add_done_callback(lambda _: sending.cancel())
        try:
            await sending
        except asyncio.CancelledError:
            if not leaving.done():  # The server is stopping.
                raise
        finally:
            leaving.cancel()
            await sync_to_async(response.close)()

    def respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        if settings.SITE_URL.startswith("https://"):
            # A proxy ended the TLS. The operator's word for that is safer than a header's.
            scope = {**scope, "scheme": "https"}
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        with nullcontext() if _goes_first(scope) else precedence.giving_way():
            response = refusal if request is None else self.get_response(request)
        assert response is not None
        if response.streaming:
            # The stream is read on another thread, but this one's connection is done with.
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response


def _match_moved_in(scope: dict[str, Any]) -> str | None:
    """Any route that is named "move" takes one."""
    if scope["method"] != "POST":
        return None
    try:
        route = resolve(scope["path"])
    except Resolver404:
        return None
    return route.kwargs.get("code") if route.url_name == "move" else None


def _goes_first(scope: dict[str, Any]) -> bool:
    """A program loses no time by giving way, as a move is timed at its arrival."""
    return bool(scope.get("moves_in")) and not is_for_api(scope["path"])


def _has_password(body: IO[bytes]) -> bool:
    fields = body.read(_FIELDS_READ)
    body.seek(0)
    return bool(_PASSWORD_FIELD.search(fields))


def _too_busy(path: str) -> HttpResponse:
    headers = {"Retry-After": RETRY_SECONDS, "Cache-Control": "no-store"}
    content_type, body = turning_away.answer(HTTPStatus.TOO_MANY_REQUESTS, path)
    return HttpResponse(body, content_type, HTTPStatus.TOO_MANY_REQUESTS, headers=headers)
