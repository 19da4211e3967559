"""How soon the analysis board has its marks, on a served site. A miss exits with 1.

Run it as `python -m tests.benchmarks.analysis`. Each position follows from a random move.
"""

import asyncio
import html
import re
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from tests.benchmarks.speed.bench import Bench
from tests.benchmarks.speed.players import MOVE

MARKED = 'class="mark '
FIRST_PAUSE, GROWTH, LONGEST_PAUSE = 0.12, 1.4, 1
"""As in static/js/analysis/marks.js."""
REST = 0.02
STEPS_A_PLAYER = 20
TABLES = (("teatime", 2), ("teatime", 3), ("teatime", 4), ("yellowhouse", 2))


def attribute(name, page):
    found = re.search(f'data-{name}="([^"]*)"', page)
    return found and html.unescape(found[1])


class Student:
    """Plays random moves on the board, match after match."""

    def __init__(self, bench, slug, seats):
        self.bench, self.path, self.seats = bench, f"/games/{slug}/analysis/", seats
        self.random, self.board, self.steps = Random(0), "", 0

    async def get(self, address):
        reader, writer = self.player.streams
        lines = f"Host: 127.0.0.1\r\nCookie: {self.player.cookie}\r\nHX-Request: true\r\n"
        writer.write(f"GET {address} HTTP/1.1\r\n{lines}\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        assert head[9:12] in ("200", "204"), head[:40]
        length = re.search(r"(?i)content-length: (\d+)", head)
        return (await reader.readexactly(int(length[1]) if length else 0)).decode()

    async def next_query(self):
        if not self.board or " data-over" in self.board:
            return f"seats={self.seats}"
        moves = MOVE.findall(self.board)
        step = {"move": html.unescape(self.random.choice(moves))} if moves else {"deal": 1}
        return f"{attribute('query', self.board)}&{urlencode(step)}"

    async def step(self):
        """Seconds from a move to the first marks, and to the last."""
        if self.steps % STEPS_A_PLAYER == 0:  # One player would reach the limit on steps.
            self.player = await self.bench.player()
        self.steps += 1
        while True:
            query, began = await self.next_query(), perf_counter()
            marks = self.board = await self.get(f"{self.path}?{query}")
            if MOVE.search(marks):
                break
        first, pause = None, FIRST_PAUSE
        while True:
            if first is None and MARKED in marks:
                first = perf_counter() - began
            if not (waiting := attribute("waiting", marks)):
                return first, perf_counter() - began
            await asyncio.sleep(pause)
            marks, pause = await self.get(waiting) or marks, min(pause * GROWTH, LONGEST_PAUSE)


async def rested(measure):
    """For a few milliseconds after a move, the site holds every page back on purpose."""
    await asyncio.sleep(REST)
    return await measure()


async def run(bench, positions):
    student, table = Student(bench, "soluna", 2), await bench.table("soluna", "POST")
    pairs = [
        ((await rested(student.step))[0], await rested(table.move)) for _ in range(5 * positions)
    ]
    await table.close()
    marks, moves = map(median, zip(*pairs, strict=True))
    bench.compare("soluna: move to marks / a match's move by POST", marks, moves, at_most=1)
    for slug, seats in TABLES:
        student = Student(bench, slug, seats)
        firsts, lasts = zip(*[await student.step() for _ in range(positions)], strict=True)
        name = f"{slug} for {seats}: median seconds to"
        bench.report(f"{name} first marks", median(firsts), f"worst {max(firsts):.2f}", at_most=2)
        bench.report(f"{name} last marks", median(lasts), f"worst {max(lasts):.2f}")


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=60, help="of each game")
    positions = max(1, parser.parse_args().positions)
    with tempfile.TemporaryDirectory() as folder, Bench(Path(folder)) as bench:
        asyncio.run(run(bench, positions))
    sys.exit(f"Missed: {'; '.join(bench.missed)}" if bench.missed else 0)


if __name__ == "__main__":
    main()
