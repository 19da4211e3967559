"""A match played over HTTP, so that a test's browser can join it at a late position."""

import html
import re
from random import Random

from tests.browser.table import MAX_MOVES
from tests.script import Script

NAMES = ["north", "south", "east", "west"]


def log_in(page, script, origin):
    cookies = [{"name": n, "value": value, "url": origin} for n, value in script.cookies.items()]
    page.context.add_cookies(cookies)


def recap_is_open(text):
    return re.search(r'<details class="recap"[^>]* open', text)


class RemoteMatch:
    def __init__(self, site, new_visitor, slug, seats=2, **choices):
        self.site, self.new_visitor = site, new_visitor
        self.random = Random(0)
        self.players = [Script(site, name) for name in NAMES[: 1 if "bot" in choices else seats]]
        self.path = self.players[0].post(f"/games/{slug}/tables/", seats=seats, **choices).location
        for player in self.players[1:]:
            player.post(f"{self.path}join/")

    def turn(self):
        """The first player who may move and their page, or None twice when the match is over."""
        pages = ((player, player.get(self.path)) for player in self.players)
        return next(((player, page) for player, page in pages if page.version), (None, None))

    def open(self, player=None, **context_options):
        """A browser page for this player, or else for the one to move."""
        page = self.new_visitor(**context_options)
        log_in(page, player or self.turn()[0] or self.players[0], self.site.url)
        page.goto(self.path)
        return page

    def another_turn_for(self, player):
        """Start a slow match in which this player is to move, and has seen it."""
        other = next(other for other in self.players if other is not player)
        path = player.post("/games/soluna/tables/", pace="3d").location
        other.post(f"{path}join/")
        if (page := other.get(path)).version:
            other.post(f"{path}move/", move=page.moves[0], version=page.version)
        player.get(path)

    def open_all(self, **context_options):
        return [self.open(player, **context_options) for player in self.players]

    def play(self, moves=MAX_MOVES, until=lambda text: False):
        """Stops after so many moves, at the end, or when `until` holds of the mover's page."""
        for _ in range(moves):
            player, page = self.turn()
            if player is None or until(page.text):
                return
            answer = player.post(f"{self.path}move/", move=self._choose(page), version=page.version)
            assert answer.status == 302

    def _choose(self, page):
        """Moves that use many pieces are preferred, which keeps matches short."""
        found = re.findall(r'<option value="([^"]*)"( data-picks="[^"]*")?', page.text)
        sizes = {}
        for move, picks in ((html.unescape(move), picks) for move, picks in found):
            sizes[move] = len(picks.split('"')[1].split() if picks else re.findall(r"\w+", move))
        most = max(sizes.values())
        return self.random.choice([move for move, size in sizes.items() if size == most])
