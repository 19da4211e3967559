"""What others on the site cost a player."""

import asyncio
import os
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.benchmarks.speed.busy import at_a_human_pace, close, flat_out, p95
from tests.benchmarks.speed.company import BotKeeper, Crawler, LobbyTab, log_in, wait_for_a_bot
from tests.benchmarks.speed.players import Browser
from tests.benchmarks.speed.quiet import SLUGS
from tests.site import Site

LIVE = "600+5"
BANK = 15
TO_SPARE = 0.2
NIGHT_SECONDS = 22


def processor_seconds(site):
    fields = Path(f"/proc/{site.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(site):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


async def lobby_tabs(tables):
    return [await LobbyTab(player).open() for table in tables for player in table.players]


async def unhurried_match(table):
    """How many moves it took. It pauses so that no two changes reach the lobby as one."""
    await table.open()
    await asyncio.sleep(1.2)
    await table.players[1].ask("POST", f"{table.path}join/")
    table.boards, moves = [await table.board(seat, 1) for seat in (0, 1)], 0
    await asyncio.sleep(1.2)
    while not table.over:
        await table.move()
        await asyncio.sleep(0.04)
        moves += 1
    await asyncio.sleep(1.2)
    return moves


async def second_tab(bench):
    tables = [await bench.table(slug, pace=LIVE) for slug in SLUGS * 2]
    await flat_out(tables, 3)
    for table in tables:
        if not table.over:
            await table.players[0].ask("POST", f"{table.path}resign/")
    seconds, moves = [0, 0], [0, 0]
    for with_tabs in (False, True, True, False):
        tabs = await lobby_tabs(tables) if with_tabs else []
        await asyncio.sleep(0.5)
        before = processor_seconds(bench.site)
        moves[with_tabs] += sum(await asyncio.gather(*map(unhurried_match, tables)))
        seconds[with_tabs] += processor_seconds(bench.site) - before
        assert all({"own", "turn", "calls"} <= tab.heard for tab in tabs), "A tab was not told."
        await close(tabs)
    without, with_tabs = (spent / count for spent, count in zip(seconds, moves, strict=True))
    bench.compare("CPU for a move with a lobby tab / without", with_tabs, without, at_most=1.5)
    await close(tables)


async def counts_at_the_last_moment(table):
    """Whether a move counts that is sent as its clock is about to show zero."""
    await table.start()
    for _ in table.players:  # A seat's first move has a clock of its own.
        await table.move()
    await asyncio.sleep(table.sent_at + BANK - TO_SPARE - perf_counter())
    try:
        await table.move()
    except AssertionError:
        return False
    if table.over:
        return False
    await table.players[0].ask("POST", f"{table.path}resign/")
    return True


async def club_night(bench):
    (folder := bench.folder / "club").mkdir()
    site = Site(folder, DJANGO_SETTINGS_MODULE=f"{__package__}.club_settings")
    site.manage("migrate")
    site.manage("fill", "--matches", "300")
    site.start()
    try:
        await _night(bench, site)
    finally:
        site.kill()
    if "ERROR" in site.output:
        bench.missed.append(f"the club's site logged faults: {site.output}")


async def _night(bench, site):
    tables = [await bench.table(slug, site=site, pace=LIVE) for slug in islice(cycle(SLUGS), 16)]
    await flat_out(tables, 2)
    quiet = await at_a_human_pace(tables, 12)

    pace = f"{BANK}+0"
    hurried = [await bench.table(SLUGS[0], way, site, pace=pace) for way in ["socket", "POST"] * 2]
    for table in hurried:
        await table.players[0].ask("POST", f"{table.path}resign/")
    latecomers = [(await bench.player(site)).name for _ in range(40)]
    tabs = await lobby_tabs([*tables, *hurried])
    keeper, crawler = await BotKeeper(Browser(site.port)).open(SLUGS[1], 100), Crawler(site.port)
    others = [asyncio.create_task(each.run()) for each in (keeper, crawler)]

    async def all_log_in():
        await asyncio.sleep(BANK - 1)  # So that those last moves meet the thick of it.
        began = perf_counter()
        tabs.extend(await asyncio.gather(*(log_in(site.port, name) for name in latecomers)))
        return perf_counter() - began

    async def a_newcomer_plays():
        await asyncio.sleep(5)
        return await wait_for_a_bot(site.port, SLUGS[0])

    night, logins, bot, *counted = await asyncio.gather(
        at_a_human_pace(tables, NIGHT_SECONDS),
        all_log_in(),
        a_newcomer_plays(),
        *map(counts_at_the_last_moment, hurried),
    )
    for task in others:
        assert not task.done(), task.exception()
        task.cancel()

    bench.compare("p95 on a club night / quiet", p95(night), p95(quiet), at_most=3)
    bench.compare("median on a club night / quiet", median(night), median(quiet))
    bench.report("share of last-moment moves that count", sum(counted) / len(counted), at_least=1)
    bench.report("seconds until all 40 have logged in", logins)
    bench.report(
        "seconds until a newcomer's bot answers", bot, f"the guest made {keeper.moves} moves"
    )
    bench.report("peak memory that night, in MB", peak_megabytes(site))
    bench.report("pages crawled a second", crawler.pages / NIGHT_SECONDS)
    await close([*tables, *hurried, *tabs])
