"""The bot's reply."""

from threading import BoundedSemaphore

from boardgames.puzzles import children
from boardgames.puzzles.children import Busy
from boardgames.puzzles.models import Puzzle
from boardgames.schedule import pools
from games.position import Position
from games.puzzling import Defence, defend

__all__ = ["Busy", "ask"]

MOST_WAITING = 4
PATIENCE_SECONDS = 8

places = BoundedSemaphore(MOST_WAITING)


def ask(puzzle: Puzzle, position: Position) -> Defence:
    """Seeded by the puzzle, so that everyone meets the same defence. May raise `Busy`."""
    question = puzzle.slug, position.state, puzzle.seat, puzzle.pk
    return children.ask(pools.quick, places, PATIENCE_SECONDS, defend, *question)
