"""Puzzles are searched for in a child process, and only once someone has asked for their kind."""

import secrets
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from threading import BoundedSemaphore, Lock

from django.db.models import QuerySet

from boardgames.puzzles import positions
from boardgames.puzzles.models import Puzzle
from boardgames.schedule import jobs, pools
from games.position import Position
from games.puzzling import Found, search
from games.registry import Game

STOCK = 3
MOST_WAITING = 4
PATIENCE_SECONDS = 4


@dataclass(frozen=True)
class Shelf:
    """The puzzles of one game and grade."""

    game: Game
    grade: int

    @property
    def puzzles(self) -> QuerySet[Puzzle]:
        return Puzzle.objects.filter(slug=self.game.slug, grade=self.grade)

    @property
    def stock(self) -> QuerySet[Puzzle]:
        return self.puzzles.filter(in_stock=True)


searches: dict[Shelf, Future[list[Found]]] = {}
"""At most one for each shelf. What it finds is stored by the next request."""
_searches_lock = Lock()
_waiting = BoundedSemaphore(MOST_WAITING)


def top_up(shelf: Shelf) -> None:
    """Never waits. For an empty shelf, one puzzle soon is better than three later."""
    _store_finished_searches()
    held = shelf.stock.count()
    with _searches_lock:
        if held < STOCK and shelf not in searches:
            count = STOCK - held if held else 1
            # A plain number, as a child cannot load the models that a `Grade` comes from.
            arguments = shelf.game.slug, int(shelf.grade), count, secrets.randbits(64)
            searches[shelf] = pools.background.submit(search, *arguments)


def first_in_stock(shelf: Shelf) -> Puzzle | None:
    """Waits a little for an empty shelf, unless many requests are waiting already."""
    top_up(shelf)
    if puzzle := first_readable(shelf.stock):
        return puzzle
    if (pending := searches.get(shelf)) and _waiting.acquire(blocking=False):
        try:
            wait([pending], PATIENCE_SECONDS)
        finally:
            _waiting.release()
    top_up(shelf)
    return first_readable(shelf.stock)


def first_readable(puzzles: QuerySet[Puzzle]) -> Puzzle | None:
    while (puzzle := puzzles.first()) and not positions.start_or_drop(puzzle):
        pass
    return puzzle


def _store_finished_searches() -> None:
    with _searches_lock:
        finished = {shelf: searches.pop(shelf) for shelf in [*searches] if searches[shelf].done()}
    for shelf, future in finished.items():
        with jobs.isolated(f"The search for {shelf}"), suppress(BrokenProcessPool):
            for found in future.result():
                _store(Shelf(shelf.game, found.grade), found)


def _store(shelf: Shelf, found: Found) -> None:
    fields = positions.fields_for(Position(shelf.game.rules, found.state))
    if shelf.stock.count() < STOCK and not shelf.puzzles.filter(**fields).exists():
        Puzzle.objects.create(**fields, grade=shelf.grade, solutions=found.solutions, in_stock=True)
