"""Asks a child process for the bot's reply, and bounds how many requests wait for one."""

from concurrent.futures.process import BrokenProcessPool
from threading import BoundedSemaphore

from boardgames.puzzles.models import Puzzle
from boardgames.schedule import pools
from games.position import Position
from games.puzzling import Defence, defend

MOST_WAITING = 4
PATIENCE_SECONDS = 8

places = BoundedSemaphore(MOST_WAITING)


class Busy(Exception):
    pass


def ask(puzzle: Puzzle, position: Position) -> Defence:
    """Seeded by the puzzle, so that everyone meets the same defence."""
    if not places.acquire(blocking=False):
        raise Busy
    try:
        future = pools.quick.submit(defend, puzzle.slug, position.state, puzzle.seat, puzzle.pk)
    except BaseException:
        places.release()
        raise
    # Held until the work ends, so that requests that gave up cannot pile work on the pool.
    future.add_done_callback(lambda _: places.release())
    try:
        return future.result(PATIENCE_SECONDS)
    except (TimeoutError, BrokenProcessPool):
        future.cancel()
        raise Busy from None
