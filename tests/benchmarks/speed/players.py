"""Simulated players, light enough to leave the server a core. They speak only to loopback."""

import asyncio
import html
import json
import re
from random import Random
from time import perf_counter
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 30
PASSWORD = "seven discs at dusk"
VERSION = re.compile(r'name="version" value="([^"]*)"')
MOVE = re.compile(r'<option value="([^"]*)"')
REVISION = re.compile(r'data-revision="(\d+)"')


class CountingSocket(ClientConnection):
    received = 0
    """Bytes on the wire since the handshake."""

    def data_received(self, data):
        self.received += len(data) if self.response else 0
        super().data_received(data)


class Browser:
    """One kept-alive connection, with cookies."""

    def __init__(self, port):
        self.port, self.cookies, self.streams = port, {}, None

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def through(self, port):
        """From now on, it reaches the site by way of a proxy."""
        self.port, self.streams = port, None
        return self

    async def ask(self, method, path, fields=None, headers=""):
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = urlencode(fields or {})
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"X-CSRFToken: {self.cookies.get('csrftoken', '')}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n{headers}\r\n{body}".encode()
        )
        async with asyncio.timeout(PATIENCE):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            if length := re.search(r"(?i)content-length: (\d+)", head):
                await reader.readexactly(int(length[1]))
            else:
                await reader.readuntil(b"0\r\n\r\n")
        assert int(head[9:12]) < 400, f"{method} {path}: {head[:40]}"
        self.cookies.update(re.findall(r"(?i)set-cookie: (\w+)=([^;]*)", head))
        location = re.search(r"(?i)location: (\S+)", head)
        return location and location[1]

    async def sign_up(self, name):
        await self.ask("GET", "/accounts/signup/")
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert await self.ask("POST", "/accounts/signup/", fields), f"{name} was refused"
        self.name = name
        return self

    async def socket(self, path):
        return await connect(
            f"ws://127.0.0.1:{self.port}/ws{path}",
            additional_headers={"Cookie": self.cookie},
            compression="deflate",  # The very offer that Chromium makes.
            create_connection=CountingSocket,
            proxy=None,
            max_queue=None,
            ping_interval=None,
            open_timeout=PATIENCE,
        )


class Table:
    """Two players who play match after match. `way` is how they send a move."""

    def __init__(self, players, slug, way="socket", **options):
        self.players, self.slug, self.way, self.options = players, slug, way, options
        self.random, self.sent_at = Random(0), 0
        self.sockets, self.boards, self.finished, self.sizes = [], [], 0, []

    @property
    def over(self):
        return not self.boards or 'data-status="over"' in self.boards[0]

    async def open(self):
        await self.close()
        self.path = await self.players[0].ask("POST", f"/games/{self.slug}/tables/", self.options)
        self.sockets = [await player.socket(self.path) for player in self.players]

    async def start(self):
        await self.open()
        await self.players[1].ask("POST", f"{self.path}join/")
        self.boards = [await self.board(seat, 1) for seat in (0, 1)]

    async def board(self, seat, revision):
        async with asyncio.timeout(PATIENCE):
            while True:
                message = json.loads(await self.sockets[seat].recv())
                assert message["kind"] != "refused", "A legal move was refused."
                board = message["html"] if message["kind"] == "board" else None
                if board and int(REVISION.search(board)[1]) >= revision:
                    return board

    def choose(self, seat):
        board = self.boards[seat]
        text = html.unescape(self.random.choice(MOVE.findall(board)))
        return {"move": text, "version": VERSION.search(board)[1]}

    async def move(self):
        """Seconds from sending a move until the opponent holds the new board."""
        if self.over:
            await self.start()
        seat = next(seat for seat in (0, 1) if VERSION.search(self.boards[seat]))
        fields, revision = self.choose(seat), int(REVISION.search(self.boards[seat])[1]) + 1
        self.sent_at = perf_counter()
        sending = asyncio.ensure_future(self.send(seat, fields))
        self.boards[1 - seat] = await self.board(1 - seat, revision)
        took = perf_counter() - self.sent_at
        await sending
        self.boards[seat] = await self.board(seat, revision)
        self.finished += self.over
        self.sizes.append(len(self.boards[1 - seat].encode()))
        return took

    async def wait_for_rating(self):
        """Seconds since the last move was sent."""
        while "data-rated" in self.boards[0] and "seat-change" not in self.boards[0]:
            self.boards[0] = await self.board(0, 0)
        return perf_counter() - self.sent_at

    async def send(self, seat, fields):
        if self.way == "socket":
            await self.sockets[seat].send(json.dumps(fields))
        else:
            await self.players[seat].ask("POST", f"{self.path}move/", fields)

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        self.sockets, self.boards = [], []


class FloorTable:
    def __init__(self, port, room):
        self.browser, self.path, self.socket = Browser(port), f"/{room}/", None

    async def start(self):
        self.socket = await self.browser.socket(self.path)

    async def move(self):
        began = perf_counter()
        sending = asyncio.ensure_future(self.browser.ask("POST", self.path))
        async with asyncio.timeout(PATIENCE):
            await self.socket.recv()
        took = perf_counter() - began
        await sending
        return took

    async def close(self):
        await self.socket.close()
