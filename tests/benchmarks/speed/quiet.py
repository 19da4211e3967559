"""One move at a time. Whatever is compared takes turns, so that drift touches both alike."""

import asyncio
from statistics import median

from games.settings import INSTALLED_APPS
from tests.site import Site

SLUGS = [app.removeprefix("games.") for app in INSTALLED_APPS]
PAUSE = 0.004
WARM_UP = 100
MATCHES = 30


async def in_turn(tables, moves):
    times = [[] for _ in tables]
    for _ in range(WARM_UP + moves):
        for table, taken in zip(tables, times, strict=True):
            await asyncio.sleep(PAUSE)
            taken.append(await table.move())
    await asyncio.gather(*(table.close() for table in tables))
    return [median(taken[WARM_UP:]) for taken in times]


async def latency(bench):
    for slug in SLUGS:
        tables = [await bench.table(slug, way) for way in ("socket", "POST")]
        by_socket, by_post, floor = await in_turn([*tables, await bench.floor_table()], 300)
        bench.compare(f"{slug}: median by socket / floor", by_socket, floor, at_most=1.2)
        bench.compare(f"{slug}: median by POST / floor", by_post, floor)


async def whole_match(table):
    """The time of each move, and from sending the last until its rating change shows."""
    await table.start()
    times = []
    while not table.over:
        await asyncio.sleep(PAUSE)
        times.append(await table.move())
    return times, await table.wait_for_rating()


async def length(bench):
    for slug in SLUGS:
        for stakes, rated in (("casual", "off"), ("rated", "on")):
            table = await bench.table(slug, rated=rated, pace="180+2")
            await table.players[0].ask("POST", f"{table.path}resign/")
            matches, waits = zip(*[await whole_match(table) for _ in range(MATCHES)], strict=True)
            assert ("seat-change" in table.boards[0]) == (stakes == "rated")
            await table.close()
            first, last, late = (median(times[at] for times in matches) for at in (0, -1, -2))
            bench.compare(f"{slug}, {stakes}: last move / first", last, first, at_most=1.2)
            bench.compare(f"{slug}, {stakes}: last but one / first", late, first)
            if stakes == "rated":
                bench.compare(f"{slug}: last move to rating change / first", median(waits), first)


async def stored(bench):
    sites = []
    try:
        for matches in (1_000, 10_000):
            folder = bench.folder / str(matches)
            folder.mkdir()
            sites.append(site := Site(folder))
            site.manage("migrate")
            site.manage("fill", "--matches", str(matches))
            site.start()
        few, many = await in_turn([await bench.table(SLUGS[1], site=site) for site in sites], 300)
        bench.compare("median with 10,000 matches stored / 1,000", many, few, at_most=1.2)
    finally:
        for site in sites:
            if site.running:
                site.kill()
