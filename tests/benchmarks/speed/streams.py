"""A person's move while programs hold streams open."""

import asyncio
import json
from contextlib import ExitStack
from statistics import median
from time import perf_counter

from tests.benchmarks.speed.busy import MOVES_A_SECOND, close, p95
from tests.benchmarks.speed.quiet import PAUSE, SLUGS, WARM_UP
from tests.site import Site

STREAMS = 500
SECONDS = 16
"""Long enough for an empty line on every stream, and for the site's check of them all."""
PROGRAMS = """
from boardgames.accounts.models import User
from boardgames.matches import starting
from boardgames.tokens import issuing
from django.db import transaction
from games.registry import get_game
with transaction.atomic():
    for number in range({pairs}):
        name = "".join("bcdfghkpst"[int(digit)] for digit in str(number))
        pair = [User.objects.create_user(f"{{side}}-{{name}}") for side in ("left", "right")]
        game = get_game({slugs}[number % len({slugs})])
        starting.start(game, dict(enumerate(pair)), starting.Terms(), origin="table")
        print(*[issuing.issue(player, "benchmark") for player in pair])
"""


class Program:
    """It has one match, and puts itself in `to_move` whenever it may move there."""

    def __init__(self, port, token, to_move):
        self.port, self.token, self.to_move = port, token, to_move
        self.match, self.empty_lines = None, 0

    async def _ask(self, method, route, body=""):
        """By HTTP/1.0, whose answers are not cut into chunks."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(
            f"{method} /api/v1/{route} HTTP/1.0\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        assert int(head[9:12]) == 200, f"{method} {route}: {head[:40]}"
        return reader, writer

    async def open(self):
        reader, self.writer = await self._ask("GET", "stream")
        self._take(await reader.readline())
        self.reading = asyncio.create_task(self._read(reader))

    async def _read(self, reader):
        async for line in reader:
            self._take(line)

    def _take(self, line):
        if line.strip():
            self.match = json.loads(line)["match"]
            if self.match["legal"]:
                self.to_move[self] = None
        else:
            self.empty_lines += 1

    async def move(self):
        move = json.dumps({"move": self.match["legal"][0], "version": self.match["version"]})
        reader, writer = await self._ask("POST", f"matches/{self.match['id']}/move", move)
        await reader.read()
        writer.close()


async def keep_playing(to_move):
    began, moves = perf_counter(), 0
    while True:
        del to_move[program := next(iter(to_move))]
        await program.move()
        moves += 1
        await asyncio.sleep(began + moves / MOVES_A_SECOND - perf_counter())


async def in_turn_for(tables, seconds):
    times, ends = [[] for _ in tables], perf_counter() + seconds
    while perf_counter() < ends:
        for table, taken in zip(tables, times, strict=True):
            await asyncio.sleep(PAUSE)
            taken.append(await table.move())
    return times


async def streams(bench):
    """Two new sites take turns, and one has the streams."""
    with ExitStack() as stack:
        sites = []
        for name in ("streams", "no-streams"):
            (folder := bench.folder / name).mkdir()
            sites.append(site := Site(folder))
            site.start()
            stack.callback(site.kill)
        tokens = sites[0].python(PROGRAMS.format(pairs=STREAMS // 2, slugs=SLUGS)).split()
        tables = [await bench.table(SLUGS[0], site=site) for site in sites]
        for table in tables * WARM_UP:
            await table.move()

        to_move = {}
        programs = [Program(sites[0].port, token, to_move) for token in tokens]
        began = perf_counter()
        await asyncio.gather(*(program.open() for program in programs))
        bench.report(f"seconds to open {STREAMS} streams at once", perf_counter() - began)

        many, none = await in_turn_for(tables, SECONDS)
        measure = f"median with {STREAMS} streams / none"
        bench.compare(measure, median(many), median(none), at_most=1.5)
        bench.compare("the same at the 95th percentile", p95(many), p95(none))

        playing = asyncio.create_task(keep_playing(to_move))
        many, none = await in_turn_for(tables, SECONDS / 2)
        if not playing.cancel():
            playing.result()
        measure = f"median while they make {MOVES_A_SECOND} moves a second / none"
        bench.compare(measure, median(many), median(none))

        for program in programs:
            assert program.reading.cancel(), "A stream ended."
            assert program.empty_lines >= 3, "A stream was silent."
            program.writer.close()
        await close(tables)
        assert "Traceback" not in sites[0].output, sites[0].output
