"""Requests wait here for a thread, and visitors take turns.

Python runs one thread at a time, so each page that is being drawn slows every move, and drawing
more of them at once finishes none sooner.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from boardgames.schedule.rota import Rota

MOST_WAITING = 500
SLOW_SECONDS = 0.25
"""A request that takes longer probably waits for something, such as mail, so another may start."""


class Visitor(NamedTuple):
    address: str
    cookies: bytes
    """Or a program's token. They tell apart the members of a club.

    Anyone can make them up, so addresses come first.
    """


class QueueFull(Exception):
    pass


@dataclass(eq=False)
class _Place:
    visitor: Visitor
    called: asyncio.Future[bool] = field(default_factory=asyncio.Future)
    """True for its turn, and false if it is turned away."""


class Queue:
    """For the server's loop alone."""

    def __init__(self, *, at_once: int, threads: int) -> None:
        self.at_once, self.threads = at_once, threads
        self._waiting: list[_Place] = []
        self._running: set[_Place] = set()
        self._quick: dict[_Place, asyncio.TimerHandle] = {}
        self._addresses: Rota[str] = Rota()
        self._visitors: defaultdict[str, Rota[Visitor]] = defaultdict(Rota)

    @asynccontextmanager
    async def turn(self, visitor: Visitor) -> AsyncIterator[None]:
        """Wait for the visitor's turn, or raise `QueueFull`."""
        place = _Place(visitor)
        self._waiting.append(place)
        try:
            self._call_next()
            if len(self._waiting) > MOST_WAITING:
                self._turn_away_the_heaviest()
            if not await asyncio.shield(place.called):
                raise QueueFull
            yield
        finally:
            if not place.called.done():
                self._waiting.remove(place)
            self._running.discard(place)
            self._make_way(place)

    def _make_way(self, place: _Place) -> None:
        if timer := self._quick.pop(place, None):
            timer.cancel()
        self._call_next()

    def _call_next(self) -> None:
        while len(self._quick) < self.at_once and len(self._running) < self.threads:
            if (place := self._whose_turn()) is None:
                return
            self._waiting.remove(place)
            self._running.add(place)
            loop = asyncio.get_running_loop()
            self._quick[place] = loop.call_later(SLOW_SECONDS, self._make_way, place)
            place.called.set_result(True)

    def _whose_turn(self) -> _Place | None:
        held = Counter(place.visitor for place in self._running)
        places = [place for place in self._waiting if held[place.visitor] < self.threads / 2]
        if not places:
            return None
        visitors = dict.fromkeys(place.visitor for place in places)
        addresses = dict.fromkeys(visitor.address for visitor in visitors)
        for gone in self._visitors.keys() - addresses.keys():
            del self._visitors[gone]
        address = self._addresses.serve(addresses)
        visitor = self._visitors[address].serve(v for v in visitors if v.address == address)
        return next(place for place in places if place.visitor == visitor)

    def _turn_away_the_heaviest(self) -> None:
        visitors = [place.visitor for place in self._waiting]
        by_address, by_visitor = Counter(each.address for each in visitors), Counter(visitors)
        place = max(
            reversed(self._waiting),
            key=lambda each: (by_address[each.visitor.address], by_visitor[each.visitor]),
        )
        self._waiting.remove(place)
        place.called.set_result(False)
