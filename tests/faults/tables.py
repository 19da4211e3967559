"""Two players who play rated match after rated match, and someone who watches them."""

import asyncio

from tests.faults.pages import POLL, RETRY, Page, Visitor, ask

BANK, INCREMENT = 15, 1
"""The smallest bank that the site allows."""
THINKING = 0.15
CATCHING_UP = POLL + 10


class Table:
    def __init__(self, site, slug, random, seen):
        self.slug, self.random, self.seen = slug, random, seen
        self.visitors = [Visitor(site, f"{slug}-{side}") for side in ("north", "south")]
        self.visitors.append(Visitor(site))
        self.pages, self.moves, self.last_match = [], 0, False

    async def run(self):
        while not self.last_match:
            path = await self.start()
            self.pages = [Page(visitor, path) for visitor in self.visitors]
            players = [asyncio.create_task(self.play(page)) for page in self.pages[:2]]
            try:
                done, _ = await asyncio.wait(players, return_when=asyncio.FIRST_COMPLETED)
                done.pop().result()
                await self.let_pages_catch_up()
            finally:
                for player in players:
                    player.cancel()
                for page in self.pages:
                    self.seen["pages"].append([page.code, page.revision])
                    await page.close()

    async def start(self):
        host, guest, _ = self.visitors
        terms = {"rated": "on", "pace": f"{BANK}+{INCREMENT}"}
        path = await self.insist(host, f"/games/{self.slug}/tables/", **terms)
        await self.insist(guest, f"{path}join/")
        for visitor in self.visitors:
            visitor.by_htmx = True
        return path

    async def insist(self, visitor, path, **fields):
        visitor.by_htmx = False
        while (answer := await ask(visitor.post, path, **fields)).status in (0, 503):
            await asyncio.sleep(RETRY)
        assert answer.status == 302, f"{path} answered {answer.status}"
        return answer.location

    async def play(self, page):
        while True:
            await page.until(lambda: page.over or page.moves)
            await asyncio.sleep(self.random.uniform(0, 2 * THINKING))
            if page.over:
                return
            sent = {"code": page.code, "version": page.version}
            sent["move"] = self.random.choice(page.moves)
            self.seen["moves"].append(sent)
            sent["acknowledged"] = await page.send(sent["move"])
            self.moves += 1

    async def let_pages_catch_up(self):
        """Only time in which the site is up counts against them."""
        patience = CATCHING_UP
        while patience > 0 and not all(page.shows_rating_change for page in self.pages):
            await asyncio.sleep(0.1)
            patience -= 0 if self.seen["down"] else 0.1
