"""Which results against the even bot tell how well its opponent plays."""

from enum import Enum, auto

from boardgames.matches.outcome import Ending, Result
from boardgames.matches.scene import Scene, Sitter

_FEWEST_MOVES = 5
"""Leaving a match sooner says nothing of either side's strength."""
_WORTH: dict[str, float] = {Result.WIN: 1, Result.SHARED: 0.5, Result.LOSS: 0}


class Ignored(Enum):
    NO_RESULT = auto()
    LEFT_EARLY = auto()
    HELPED = auto()


def even_bot(scene: Scene) -> Sitter | None:
    """The first of them. They all have one level, and one opponent."""
    return next((sitter for sitter in scene.sitters if sitter.even_level is not None), None)


def share_beaten(scene: Scene) -> float | Ignored:
    """Of the even bots in a finished match, how many the person beat, from 0 to 1."""
    outcome = scene.outcome
    person = next(sitter.number for sitter in scene.sitters if sitter.user_id)
    if person not in outcome.counts_for or outcome.ending == Ending.FORFEITED:
        return Ignored.NO_RESULT
    if outcome.early and scene.moves_made[person] < _FEWEST_MOVES:
        return Ignored.LEFT_EARLY
    bots = [sitter.number for sitter in scene.sitters if sitter.number != person]
    share = sum(_WORTH[outcome.between(person, bot)] for bot in bots) / len(bots)
    # A loss in spite of help still shows that the bot was too strong.
    return Ignored.HELPED if scene.helped and share > 0.5 else share
