"""Runs each request from start to finish on one of a few lasting threads."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

THREADS = 16


class PooledHandler(ASGIHandler):
    """Django's own handler makes a thread, and so a database connection, for each request.

    It also crosses to that thread and back for every middleware. This one crosses once.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        pool = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self.respond_in_pool = sync_to_async(self.respond, thread_sensitive=False, executor=pool)

    async def handle(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await self.respond_in_pool({**scope, "arrived": time.monotonic()}, body)
            if response.streaming:
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)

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
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        if response.streaming:
            # The stream is read on another thread, but this one's connection is done with.
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response
