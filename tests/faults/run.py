"""Plays matches on a served site while its parts fail, and then checks what it stored."""

import asyncio
import json
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

from tqdm import tqdm

from tests import migrated
from tests.faults.evening import Evening
from tests.faults.tables import BANK, Table
from tests.services.servers import PostgreSQL, Redis
from tests.site import Site, Worker

GAMES = ("soluna", "teatime", "yellowhouse")
# Starting a process costs seconds, so kills are the rarer kinds.
WEIGHTS = {
    "sqlite": {"web": 1, "sockets": 6},
    "postgres": {"web": 1, "worker": 1, "redis": 4, "postgres": 2, "sockets": 4},
}
LONG_OUTAGE = BANK + 5
"""More than any player has in the opening, so that a clock that ran on would run out."""
PATIENCE = 240
"""Seconds for the opening, for each fault, and for the last matches."""


def plan(setup, count, random):
    """Each kind once, and then by weight."""
    weights = WEIGHTS[setup]
    return [*weights, *random.choices([*weights], [*weights.values()], k=count)][:count]


class Run:
    def __init__(self, folder, setup, faults, seed, long_outage=LONG_OUTAGE):
        self.folder, self.setup, self.long_outage = folder, setup, long_outage
        self.random = Random(seed)
        self.faults = plan(setup, faults, self.random)
        self.seen = {"moves": [], "pages": [], "outages": [], "down": False}
        self.parts, self.logs = {}, []

    def go(self):
        began = time.monotonic()
        with ExitStack() as stack:
            self.start(stack)
            web = self.parts["web"]
            self.tables = [
                Table(web, slug, Random(self.random.random()), self.seen) for slug in GAMES
            ]
            self.evening = Evening(web)
            asyncio.run(self.play())
            file = self.folder / "seen.json"
            file.write_text(json.dumps(self.seen))
            found = json.loads(web.python(f"import tests.faults.checks as c; c.report('{file}')"))
        log = "".join(self.logs)
        if "Traceback" in log:
            found["problems"].append(f"A traceback: {log[log.index('Traceback') :][:6000]}")
        return {
            "faults": Counter(self.faults),
            "moves": Counter(move.get("acknowledged", "unanswered") for move in self.seen["moves"]),
            "pages": len(self.seen["pages"]),
            "seconds down": round(sum(self.seen["outages"])),
            "seconds": round(time.monotonic() - began),
            "log lines": log.count(" WARNING ") + log.count(" ERROR "),
            **found,
        }

    def start(self, stack):
        if self.setup == "sqlite":
            sites = {"web": Site(self.folder, DATABASE_URL="", REDIS_URL="")}
            migrated.sqlite(sites["web"].database)
        else:
            postgres, redis = stack.enter_context(PostgreSQL()), stack.enter_context(Redis())
            self.parts = {"postgres": postgres, "redis": redis}
            urls = {"DATABASE_URL": migrated.postgresql(postgres), "REDIS_URL": redis.url}
            sites = {
                "web": Site(self.folder, "--no-worker", **urls),
                "worker": Worker(self.folder, **urls),
            }
        self.parts |= sites
        for name, site in sites.items():
            site.log = self.folder / f"{name}.log"
            site.launch()
            stack.callback(self.kill, site)
        for site in sites.values():
            site.wait_until_ready()

    def kill(self, part):
        part.kill()
        if isinstance(part, Site):
            self.logs.append(part.output)

    async def play(self):
        async with asyncio.timeout(PATIENCE) as limit, asyncio.TaskGroup() as group:
            for table in self.tables:
                group.create_task(table.run())
            group.create_task(self.evening.run())
            while any(table.moves < 4 for table in self.tables):  # A first move is not timed.
                await asyncio.sleep(0.05)
            for number, kind in enumerate(tqdm(self.faults, self.setup, unit="fault")):
                await self.strike(kind, self.long_outage if number == 0 else 0)
                await asyncio.sleep(self.random.uniform(0.2, 1.2))
                limit.reschedule(asyncio.get_running_loop().time() + PATIENCE)
            for table in self.tables:
                table.last_match = True
            self.evening.last_event = True

    async def strike(self, kind, at_least):
        # Drawn first, so that the seed decides the same whatever the pages are doing.
        random = Random(self.random.random())
        if kind == "sockets":
            silently = random.random() < 0.2
            for page in (page for table in self.tables for page in table.pages):
                if random.random() < 0.5:
                    page.cut(silently=silently)
            return
        part = self.parts[kind]
        self.seen["down"] = is_outage = kind in ("web", "postgres")
        if isinstance(part, Site) or random.random() < 0.5:
            await asyncio.to_thread(self.kill, part)
        else:
            await asyncio.to_thread(part.stop)
        began = time.monotonic()
        await asyncio.sleep(max(at_least, 0 if isinstance(part, Site) else random.uniform(0, 2)))
        await asyncio.to_thread(part.start)
        if is_outage:
            self.seen["outages"].append(time.monotonic() - began)
        self.seen["down"] = False
