"""Many matches at once."""

import asyncio
import json
from itertools import cycle, islice
from operator import truediv
from random import Random
from statistics import median, quantiles
from time import perf_counter

from tests.benchmarks.speed.players import MOVE, VERSION
from tests.benchmarks.speed.quiet import SLUGS
from tests.site import Site

CROWD = 2_000
MATCHES = 100
TABS = 25
MOVES_A_SECOND = 20
"""Each of a hundred matches moves every five seconds."""


async def tables_of_each_game(bench, count, way="socket"):
    return [await bench.table(slug, way) for slug in islice(cycle(SLUGS), count)]


async def close(things):
    await asyncio.gather(*(thing.close() for thing in things))


async def flat_out(tables, seconds):
    """Moves a second. Opening each new match is counted as part of the work."""
    moves, began = 0, perf_counter()

    async def play(table):
        nonlocal moves
        while perf_counter() - began < seconds:
            await table.move()
            moves += 1

    await asyncio.gather(*map(play, tables))
    return moves / (perf_counter() - began)


async def saturation(bench):
    groups = [
        await tables_of_each_game(bench, 12),
        await tables_of_each_game(bench, 12, "POST"),
        [await bench.floor_table() for _ in range(12)],
    ]
    await flat_out(groups[0], 8)  # A site that is saturated has drawn most pieces before.
    rounds = [[await flat_out(tables, 3) for tables in groups] for _ in range(7)]
    by_socket, by_post, floor = zip(*rounds, strict=True)
    for way, rates, target in (("socket", by_socket, 0.5), ("POST", by_post, None)):
        ratios = sorted(map(truediv, rates, floor))
        detail = (
            f"{median(rates):.0f} / {median(floor):.0f} a second;"
            f" rounds from {ratios[0]:.2f} to {ratios[-1]:.2f}"
        )
        ratio = median(rates) / median(floor)
        bench.report(f"saturation by {way} / floor", ratio, detail, at_least=target)
    await close(table for tables in groups for table in tables)


async def at_a_human_pace(tables, seconds=20):
    """Moves arrive at random, at the same overall rate however many tables make them."""
    random, times, ends = Random(0), [], perf_counter() + seconds

    async def play(table):
        while (pause := random.expovariate(MOVES_A_SECOND / len(tables))) < ends - perf_counter():
            await asyncio.sleep(pause)
            times.append(await table.move())

    await asyncio.gather(*map(play, tables))
    return times


def p95(times):
    return quantiles(times, n=20)[-1]


async def crowd(bench):
    alone = await tables_of_each_game(bench, len(SLUGS))
    await flat_out(alone, 2)
    quiet = p95(await at_a_human_pace(alone))
    await close(alone)
    tables = await tables_of_each_game(bench, MATCHES)
    people = [player for table in tables for player in table.players]

    watchers = [await bench.player() for _ in range(CROWD // 20)]
    before, idle = bench.megabytes(), []
    for _ in range(20):
        idle += await asyncio.gather(*(watcher.socket("/lobby/") for watcher in watchers))
    await asyncio.sleep(2)
    bench.report("KB for an idle socket", (bench.megabytes() - before) * 1024 / CROWD, at_most=100)

    busy = p95(await at_a_human_pace(tables))
    bench.compare("p95 with 2,000 sockets and 100 matches / quiet", busy, quiet, at_most=3)

    async def change_the_lobby():
        for host in people[:4]:
            path = await host.ask("POST", f"/games/{SLUGS[0]}/tables/")
            await asyncio.sleep(2.5)
            await host.ask("POST", f"{path}leave/")
            await asyncio.sleep(2.5)

    times, _ = await asyncio.gather(at_a_human_pace(tables[2:]), change_the_lobby())
    for socket in idle:
        async with asyncio.timeout(10):
            assert '"tables"' in await socket.recv(), "A watcher was not told."
    bench.compare("the same while the lobby changes / quiet", p95(times), quiet, at_most=3)
    await close([*tables, *idle])


async def sockets(bench):
    """On a site of its own, where no memory that an earlier part has freed can hide the cost."""
    folder = bench.folder / "sockets"
    folder.mkdir()
    usual, bench.site = bench.site, Site(folder)
    bench.site.start()
    try:
        await _weigh_sockets(bench)
    finally:
        bench.site.kill()
        bench.site = usual


async def _weigh_sockets(bench):
    """Sockets that have been sent more boards than a context holds, once the site is warm."""
    tables = await tables_of_each_game(bench, 12)
    await flat_out(tables, 5)

    async def cost(viewers):
        before, opened = bench.megabytes(), []
        for table in tables:
            for viewer in viewers(table):
                opened += [await viewer.socket(table.path) for _ in range(TABS)]
        for table in tables:
            for _ in range(6):
                await table.move()
        await asyncio.sleep(1)
        assert all(socket.received for socket in opened), "A socket was sent no board."
        return (bench.megabytes() - before) * 1024 / len(opened), opened

    for table in tables:
        await table.start()
    spectators = {table: [await bench.player() for _ in range(2)] for table in tables}
    watching, kept = await cost(spectators.get)
    playing, more = await cost(lambda table: table.players)
    bench.report("KB for a spectator's socket", watching, at_most=100)
    bench.report("KB for a player's socket", playing, at_most=200)
    await close([*tables, *kept, *more])


async def memory(bench):
    tables = [await bench.table(SLUGS[0], rounds_to_win=1) for _ in range(10)]

    async def play(table, matches):
        while table.finished < matches:
            await table.move()

    sizes = []
    for matches in (20, 120):
        await asyncio.gather(*(play(table, matches) for table in tables))
        await asyncio.sleep(2)
        sizes.append(bench.megabytes())
    detail = f"{sizes[1]:.0f} MB / {sizes[0]:.0f} MB"
    bench.report(
        "memory after 1,000 more matches / before", sizes[1] / sizes[0], detail, at_most=1.1
    )
    bench.report("idle memory after that, in MB", sizes[1], at_most=150)
    await close(tables)


async def bots(bench):
    """Ten people answer level 4 at once, so that ten bots are nearly always thinking."""
    alone = await tables_of_each_game(bench, len(SLUGS))
    await flat_out(alone, 2)
    idle = median(await at_a_human_pace(alone, 10))

    async def play_a_bot(player):
        while True:
            path = await player.ask("POST", f"/games/{SLUGS[1]}/tables/", {"bot": 4, "seats": 4})
            async with await player.socket(path) as socket:
                await player.ask("POST", f"{path}cancel/", {"decline": ""})  # To be sent a board.
                board = ""
                while 'data-status="over"' not in board:
                    board = json.loads(await socket.recv()).get("html", "")
                    if version := VERSION.search(board):
                        move = {"move": MOVE.search(board)[1], "version": version[1]}
                        await socket.send(json.dumps(move))

    players = [await bench.player() for _ in range(10)]
    playing = [asyncio.create_task(play_a_bot(player)) for player in players]
    await asyncio.sleep(5)
    busy = median(await at_a_human_pace(alone, 10))
    assert not any(task.done() for task in playing)
    for task in playing:
        task.cancel()
    bench.compare("median while ten bots think / idle", busy, idle, at_most=2)
    await close(alone)
