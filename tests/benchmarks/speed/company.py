"""Who else is on the site while a match is played. Each does what its real kind would."""

import asyncio
import gzip
import html
import json
import re
from collections import deque
from contextlib import suppress
from itertools import cycle
from time import perf_counter

from websockets.exceptions import ConnectionClosed

from tests.benchmarks.speed.players import MOVE, PASSWORD, PATIENCE, VERSION, Browser

HTMX = "HX-Request: true\r\nHX-Current-URL: /\r\n"
LINK = re.compile(r'href="(/(?!static/)[^"#?]*)')


class Tab(Browser):
    """A connection of its own in someone's browser, which reads the pages that it gets."""

    def __init__(self, browser):
        super().__init__(browser.port)
        self.cookies = browser.cookies

    async def read(self, path, headers=""):
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nCookie: {self.cookie}\r\n"
            f"Accept-Encoding: gzip\r\n{headers}\r\n".encode()
        )
        async with asyncio.timeout(PATIENCE):
            head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
            assert int(head[9:12]) < 500, f"GET {path}: {head[:40]}"
            if not (length := re.search(r"content-length: (\d+)", head)):
                while size := int(await reader.readline(), 16):
                    await reader.readexactly(size + 2)
                await reader.readline()
                return ""
            body = await reader.readexactly(int(length[1]))
        return (gzip.decompress(body) if "content-encoding: gzip" in head else body).decode()


class LobbyTab(Tab):
    """In plain view, so that it asks for all that lobby.js, calls.js and site.js would."""

    async def open(self):
        self.live, self.heard = await self.socket("/lobby/"), set()
        await self.live.send("calls /")
        await self.read("/", HTMX)
        self.listening = asyncio.create_task(self._listen())
        return self

    async def _listen(self):
        confirmed = {""}
        with suppress(ConnectionClosed):
            async for text in self.live:
                message = json.loads(text)
                self.heard.add(kind := message["kind"])
                if kind == "own":
                    await self.read("/", f"{HTMX}HX-Trigger: own-list\r\n")
                elif kind == "notification":
                    await self.read("/notifications/bell/")
                elif kind == "calls":
                    for code in set(re.findall(r'data-match="(\w*)"', message["html"])) - confirmed:
                        confirmed.add(code)
                        await self.live.send(f"calls / {code}")

    async def close(self):
        await self.live.close()
        await self.listening


async def log_in(port, name):
    """From the form to a lobby that stays open."""
    browser = Browser(port)
    await browser.ask("GET", "/accounts/login/")
    fields = {"login": name, "password": PASSWORD}
    assert await browser.ask("POST", "/accounts/login/", fields), f"{name} was refused"
    await browser.ask("GET", "/")
    return await LobbyTab(browser).open()


class Crawler:
    """It ignores robots.txt, and follows every link on four connections with no pause."""

    def __init__(self, port):
        self.port, self.seen, self.ahead, self.pages = port, {"/"}, deque(["/"]), 0

    async def run(self):
        await asyncio.gather(*(self._follow_links() for _ in range(4)))

    async def _follow_links(self):
        tab = Tab(Browser(self.port))
        while True:
            page = await tab.read(self.ahead.popleft() if self.ahead else "/recent/")
            found = [link for link in dict.fromkeys(LINK.findall(page)) if link not in self.seen]
            self.seen.update(found)
            self.ahead.extend(found)
            self.pages += 1


class BotKeeper(Tab):
    """A guest with many matches against the strongest bots, who moves in each in turn."""

    moves = 0

    async def open(self, slug, matches):
        await self.ask("GET", "/")
        terms = {"bot": 4, "seats": 4}
        self.paths = [
            await self.ask("POST", f"/games/{slug}/tables/", terms) for _ in range(matches)
        ]
        return self

    async def run(self):
        for path in cycle(self.paths):
            self.moves += await move_if_due(self, path)
            await asyncio.sleep(0.2)


async def move_if_due(tab, path):
    board = await tab.read(path, HTMX)
    if version := VERSION.search(board):
        move = {"move": html.unescape(MOVE.search(board)[1]), "version": version[1]}
        await tab.ask("POST", f"{path}move/", move)
    return bool(version)


async def wait_for_a_bot(port, slug):
    """Seconds until a newcomer's level 1 bot has moved."""
    tab = Tab(Browser(port))
    await tab.ask("GET", "/")
    path = await tab.ask("POST", f"/games/{slug}/tables/", {"bot": 1})
    async with await tab.socket(path) as socket, asyncio.timeout(PATIENCE):
        while not await move_if_due(tab, path):
            await asyncio.sleep(0.5)
        began = perf_counter()
        for wanted in (False, True):  # The board after their own move, and then after the bot's.
            board = None
            while board is None or bool(VERSION.search(board)) != wanted:
                message = json.loads(await socket.recv())
                board = message["html"] if message["kind"] == "board" else None
        return perf_counter() - began
