"""A seat's accuracy: the share of its decisions that were not mistakes."""

from dataclasses import dataclass

from boardgames.reviews.models import Judgement
from boardgames.reviews.story import Story

_HOPELESS = 0.1
"""Below this estimated chance, there is too little to lose for a move to be a mistake."""


@dataclass(frozen=True)
class Accuracy:
    """To join several matches, add up both counts."""

    decisions: int = 0
    mistakes: int = 0

    @property
    def sound(self) -> int:
        return self.decisions - self.mistakes

    @property
    def percent(self) -> int | None:
        """None where there was nothing to decide. Only faultless play gets 100."""
        if not self.decisions:
            return None
        return min(round(100 * self.sound / self.decisions), 99 if self.mistakes else 100)


def accuracy_of(story: Story, seat: int) -> Accuracy:
    decisions = [each for each in story.played if each.seat == seat and is_decision(story, each)]
    return Accuracy(len(decisions), sum(bool(each.better) for each in decisions))


def is_decision(story: Story, judgement: Judgement) -> bool:
    """Whether the player could go wrong: a forced move, or one in a lost cause, earns nothing."""
    if judgement.better:
        return True
    if judgement.exact:
        return judgement.is_test
    moves = story.replay.position_at(judgement.event - 1).legal_moves(judgement.seat)
    return len(moves) > 1 and judgement.before >= _HOPELESS
