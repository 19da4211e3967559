"""Why a puzzle's first move wins, for a solver who has played it out."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from threading import BoundedSemaphore

from django.core.cache import cache

from boardgames.puzzles.solving import Solving
from boardgames.schedule import jobs, pools, waiting
from games import coaching, puzzling

MOST_WAITING = 2
PATIENCE_SECONDS = 1.5
_KEPT_SECONDS = 3600

_places = BoundedSemaphore(MOST_WAITING)


def why(solving: Solving, names: Sequence[str]) -> list[str]:
    """Nothing, if the game has no coach or the answer is slow: the result matters more."""
    puzzle, move = solving.puzzle, solving.steps[0].event.text
    if puzzle.game.coach is None:
        return []
    key = "puzzle-why:" + sha256(f"{puzzle.slug} {puzzle.snapshot} {move}".encode()).hexdigest()
    notes = cache.get(key)
    if notes is None:
        with jobs.isolated(f"Explaining {puzzle}"), suppress(waiting.Busy):
            question = solving.start, puzzle.seat, move, puzzle.solutions
            notes = waiting.ask(pools.quick, _places, PATIENCE_SECONDS, puzzling.why, *question)
            cache.set(key, notes, _KEPT_SECONDS)
    return [coaching.say(puzzle.game, note, names, puzzle.seat) for note in notes or ()]
