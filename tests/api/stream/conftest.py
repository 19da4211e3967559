"""Streams in this process: the real hub and database, on a loop that stands for the server's."""

import asyncio
import json
from collections import deque
from threading import Thread

import pytest
from channels.layers import channel_layers
from django.db import connections

from boardgames.api.stream import feed, reading, room
from boardgames.api.stream.response import StreamResponse
from boardgames.matches import presence
from boardgames.realtime import broadcast
from boardgames.realtime.hub import Hub
from boardgames.tokens import issuing
from tests.playing import player

PATIENCE = 10


class Stream:
    """Its lines are made only as they are asked for, as for a client that reads slowly."""

    def __init__(self, loop, name, *, read_only=False):
        self.loop, self.player, self.lines = loop, player(name), deque()
        self.token = issuing.recognise(issuing.issue(self.player, "test", read_only=read_only))
        self.chunks = aiter(StreamResponse(self.token))

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    async def _chunk(self):
        return await anext(self.chunks, b"null\n")

    def next(self):
        """The next line: {} for an empty one, and None after the last."""
        if not self.lines:
            self.lines.extend(self.run(self._chunk()).splitlines())
        return json.loads(self.lines.popleft() or "{}")

    def opening(self):
        return list(iter(self.next, {}))

    def news(self):
        """The type, code and status of the next line."""
        line = self.next()
        return line["type"], line["match"]["id"], line["match"]["status"]

    def ending(self):
        """The reason that the next line gives for being the last."""
        line = self.next()
        assert (line["type"], bool(line["error"]), self.next()) == ("end", True, None)
        return line["code"]

    def close(self):
        async def close():
            await self.chunks.aclose()

        self.run(close())


@pytest.fixture
def loop(transactional_db, monkeypatch):
    loop = asyncio.new_event_loop()
    monkeypatch.setattr(broadcast, "_server_loop", loop)
    monkeypatch.setattr(channel_layers, "backends", {})
    monkeypatch.setattr(feed, "hub", Hub())
    monkeypatch.setattr(presence, "register", presence.Register())
    (thread := Thread(target=loop.run_forever)).start()
    yield loop

    async def stop():
        for task in (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await reading.in_thread(connections.close_all)

    asyncio.run_coroutine_threadsafe(stop(), loop).result(PATIENCE)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def stream_of(loop):
    """Afterwards, it checks that the streams have given back all that they held."""
    streams = []

    def stream_of(name, *, opened=True, **options):
        streams.append(stream := Stream(loop, name, **options))
        if opened:
            stream.opening()
        return stream

    yield stream_of
    for stream in streams:
        stream.close()
    assert (feed.hub.listeners, presence.register.sockets, room._held) == ({}, {}, {})
