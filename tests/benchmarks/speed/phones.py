"""What a phone on a poor link gets. Its matches are live, as clocks make a board larger."""

import asyncio
import shutil
from statistics import mean, median
from time import perf_counter

from playwright.async_api import async_playwright

from tests.benchmarks.speed.link import Link, round_trips
from tests.benchmarks.speed.players import VERSION, Table
from tests.benchmarks.speed.quiet import SLUGS

PACE = "180+2"
MATCHES = 20
LEAST_MOVES = 120
INVITATIONS = 3
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
CAN_BE_TAPPED = "#table [data-can], #actions [data-move]"
TOOK_A_TAP = "#table:is([data-selecting], [data-pending])"


async def poor_link(bench):
    """Whole matches in which each player has such a link. The games run side by side."""

    async def play(slug):
        async with Link(bench.site.port) as one, Link(bench.site.port) as other:
            players = [(await bench.player()).through(link.port) for link in (one, other)]
            table, times = Table(players, slug, pace=PACE), []
            while len(times) < LEAST_MOVES or not table.over:
                times.append(await table.move())
            await table.close()
            return times

    trips, *games = await asyncio.gather(round_trips(LEAST_MOVES), *map(play, SLUGS))
    for slug, times in zip(SLUGS, games, strict=True):
        measure = f"{slug}: median on the poor link / round trip"
        bench.compare(measure, median(times), median(trips), at_most=1.12)


async def weight(bench):
    """All that a player's socket receives, from the first board to the last, for each board."""
    for slug in SLUGS:
        table, sizes = Table([await bench.player(), await bench.player()], slug, pace=PACE), []
        for _ in range(MATCHES):
            await table.start()
            boards = 1
            while not table.over:
                await table.move()
                boards += 1
            sizes += [socket.received / boards for socket in table.sockets]
        await table.close()
        detail = f"from {min(sizes):.0f} to {max(sizes):.0f}; {mean(table.sizes):.0f} inflated"
        bench.report(f"{slug}: bytes for a player's board", mean(sizes), detail, at_most=450)


async def invitation(bench):
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server", "--disable-gpu"]
        )
        for slug in SLUGS:
            visits = [await _follow_invitation(bench, chromium, slug) for _ in range(INVITATIONS)]
            seconds, seated, size = map(median, zip(*visits, strict=True))
            detail = f"{seated:.2f} s to the form; {size / 1000:.0f} KB"
            bench.report(f"{slug}: s from an invitation to a tap", seconds, detail, at_most=4)
        await chromium.close()


async def _follow_invitation(bench, chromium, slug):
    """A visitor with an empty cache opens the link, takes a seat at once, and taps the board."""
    table = Table([await bench.player()], slug, pace=PACE)
    await table.open()
    hosting = asyncio.create_task(_move_if_first(table))
    async with Link(bench.site.port) as link, await chromium.new_context(**PHONE) as phone:
        page = await phone.new_page()
        began = perf_counter()
        await page.goto(f"http://127.0.0.1:{link.port}{table.path}", wait_until="commit")
        await page.fill("#board [name=nickname]", f"guest-{bench.new_name()}")
        at_the_form = perf_counter() - began
        await page.tap("#join")
        while not await page.locator(TOOK_A_TAP).count():
            await page.locator(CAN_BE_TAPPED).first.tap(force=True)
        took, size = perf_counter() - began, link.carried["down"]
    await hosting
    await table.close()
    return took, at_the_form, size


async def _move_if_first(table):
    table.boards = [await table.board(0, 1)]
    if VERSION.search(table.boards[0]):
        await table.send(0, table.choose(0))
