"""A match page without a browser: it does what live.js, match.js and sending.js do.

Its waits to poll, ping, reconnect and retry are a fifth of the real page's.
"""

import asyncio
import json
import re
import time
from contextlib import suppress
from http.client import HTTPException

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.script import Answer, Script

SCALE = 1 / 5
POLL, POLL_WITHOUT_SOCKET, PING, RETRY = 30 * SCALE, 3 * SCALE, 3 * SCALE, 3 * SCALE
FIRST_WAIT, LONGEST_WAIT = 0.25 * SCALE, 4 * SCALE
PATIENCE, SOCKET_PATIENCE = 4, 1
TICK = 0.1


class Visitor(Script):
    by_htmx = False

    @property
    def headers(self):
        return super().headers | ({"HX-Request": "true"} if self.by_htmx else {})


async def ask(request, path, **fields):
    """The status is 0 when the site cannot be reached."""
    try:
        return await asyncio.to_thread(request, path, **fields)
    except (OSError, HTTPException):
        return Answer(0, "", "")


class Page:
    def __init__(self, visitor, path):
        self.visitor, self.path, self.code = visitor, path, path.split("/")[2]
        self.revision, self.over, self.version, self.moves = -1, False, None, []
        self.shows_rating_change = False
        self.socket, self.deaf, self.refused = None, False, False
        self.caught_up_at, self.behind = 0, False
        self.news = asyncio.Event()
        self.tasks = [asyncio.create_task(self.listen()), asyncio.create_task(self.poll())]

    def show(self, board):
        found = re.search(r'data-revision="(\d+)"', board)
        if found and int(found[1]) > self.revision:
            answer = Answer(200, board, "")
            self.revision, self.over = int(found[1]), 'data-status="over"' in board
            self.shows_rating_change = "seat-change" in board
            self.version, self.moves = answer.version, answer.moves
            self.news.set()

    async def catch_up(self):
        self.caught_up_at, self.behind = time.monotonic(), False
        answer = await ask(self.visitor.get, f"{self.path}?revision={self.revision}")
        if answer.status == 200:
            self.show(answer.text)
        self.behind |= answer.status in (0, 503)

    async def poll(self):
        while True:
            await asyncio.sleep(TICK)
            pause = POLL if self.socket and not self.behind else POLL_WITHOUT_SOCKET
            if time.monotonic() - self.caught_up_at >= pause:
                await self.catch_up()

    async def listen(self):
        url, wait = f"{self.visitor.site.socket_url}/ws{self.path}", FIRST_WAIT
        while True:
            with suppress(OSError, WebSocketException, EOFError):
                self.socket = await connect(
                    url, additional_headers=self.visitor.headers, proxy=None, ping_interval=None
                )
                wait = FIRST_WAIT
                try:
                    await self.socket.send("presence")
                    await self.catch_up()
                    await self.hear_until_silence()
                finally:
                    self.socket.transport.abort()
                    self.socket, self.deaf = None, False
            await asyncio.sleep(wait)
            wait = min(2 * wait, LONGEST_WAIT)

    async def hear_until_silence(self):
        while True:
            try:
                async with asyncio.timeout(PING):
                    message = await self.receive()
            except TimeoutError:
                await self.socket.send("ping")
                async with asyncio.timeout(PATIENCE):
                    message = await self.receive()
            if message["kind"] == "board":
                self.show(message["html"])
            elif message["kind"] == "stale":
                await self.catch_up()
            elif message["kind"] == "refused":
                self.refused = True
                self.news.set()

    async def receive(self):
        while True:
            text = await self.socket.recv()
            if not self.deaf:
                return json.loads(text)

    def cut(self, *, silently):
        if self.socket and silently:
            self.deaf = True
        elif self.socket:
            self.socket.transport.abort()

    async def until(self, condition):
        while not condition():
            self.news.clear()
            await self.news.wait()

    async def send(self, move):
        """Try until the page shows the move as made, and return the way that it took."""
        fields = {"move": move, "version": self.version}

        def is_made():
            return self.version != fields["version"]

        way = "socket"
        while not is_made():
            self.refused = False
            if self.socket:
                with suppress(WebSocketException, TimeoutError):
                    await self.socket.send(json.dumps(fields))
                    answered = self.until(lambda: is_made() or self.refused)
                    async with asyncio.timeout(SOCKET_PATIENCE):
                        await answered
            if not is_made():
                way = "post"
                self.show((await ask(self.visitor.post, f"{self.path}move/", **fields)).text)
            if not is_made():
                await asyncio.sleep(RETRY)
        return way

    async def close(self):
        for task in self.tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self.tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
