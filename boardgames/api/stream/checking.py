"""Compares a process's open streams with the database, many at a time.

A stream asks for that as it opens, and when its right to stay open is in doubt. All are also
compared now and then: a process that is killed just after a commit sends no notice of it.
"""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from contextvars import Context
from functools import partial
from typing import Protocol

from boardgames.api.stream import reading
from boardgames.api.stream.lines import Ending

logger = logging.getLogger(__name__)

EVERY_SECONDS = 15.0
_AT_A_TIME = 100


class _Stream(Protocol):
    token_id: int

    def compare(self, standing: reading.Standing) -> None: ...
    def end(self, ending: Ending) -> None: ...


class _Checker:
    def __init__(self) -> None:
        self._streams: set[_Stream] = set()
        self._due: set[_Stream] = set()
        self._task: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()

    def check_soon(self, stream: _Stream) -> None:
        """And regularly from then on, until it is forgotten."""
        self._streams.add(stream)
        self._due.add(stream)
        if self._task is None:
            self._woken = asyncio.Event()
            # In a context of its own, as it outlives the request that started it.
            self._task = asyncio.create_task(self._keep_checking(), context=Context())
        self._woken.set()

    def forget(self, stream: _Stream) -> None:
        self._streams.discard(stream)
        self._due.discard(stream)
        if self._task and not self._streams:
            self._task.cancel()
            self._task = None

    async def _keep_checking(self) -> None:
        loop = asyncio.get_running_loop()
        all_at = loop.time() + EVERY_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(all_at):
                    await self._woken.wait()
            self._woken.clear()
            due, self._due = self._due, set()
            if not await _check(due):
                for stream in due:
                    stream.end(Ending.INTERRUPTED)
            if loop.time() >= all_at:
                await _check(self._streams)
                all_at = loop.time() + EVERY_SECONDS


async def _check(streams: Collection[_Stream]) -> bool:
    """Whether it could be done."""
    left = list(streams)
    try:
        while left:
            some, left = left[:_AT_A_TIME], left[_AT_A_TIME:]
            token_ids = {stream.token_id for stream in some}
            standings = await reading.in_thread(partial(reading.standings, token_ids))
            for stream in some:
                stream.compare(standings[stream.token_id])
    except Exception:
        logger.exception("The API's streams could not be checked")
        return False
    return True


checker = _Checker()
