"""The bot's reply."""

from threading import BoundedSemaphore

from boardgames.puzzles.models import Puzzle
from boardgames.schedule import pools, waiting
from games.position import Position
from games.puzzling import Defence, defend

MOST_WAITING = 4
PATIENCE_SECONDS = 8

places = BoundedSemaphore(MOST_WAITING)


def ask(puzzle: Puzzle, position: Position) -> Defence:
    """Seeded by the puzzle, so that everyone meets the same defence. May raise `Busy`."""
    question = puzzle.slug, position.state, puzzle.seat, puzzle.pk
    return waiting.ask(pools.quick, places, PATIENCE_SECONDS, defend, *question)
