"""A review's judgements beside the replay that they describe."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from boardgames.matches.models import Match
from boardgames.replays.replay import Replay
from boardgames.reviews.models import Judgement

SWING = 0.25
"""A fall in the mover's chances that is worth a mention, even where nobody is to blame."""


@dataclass(frozen=True)
class Story:
    replay: Replay
    judgements: Sequence[Judgement]
    viewer: int | None
    """The visitor's seat, if they played."""

    @property
    def stake(self) -> str:
        assert self.replay.game.mind is not None
        return self.replay.game.mind.stake

    @property
    def is_duel(self) -> bool:
        return len(self.replay.names) == 2

    @property
    def even_chance(self) -> float:
        return 1 / len(self.replay.names)

    def round_of(self, judgement: Judgement) -> int:
        return self.replay.round_at(judgement.event)

    @cached_property
    def copied(self) -> int:
        return last_copied(self.replay)

    @cached_property
    def played(self) -> list[Judgement]:
        """The judgements of the moves that this match's own players made."""
        return [each for each in self.judgements if each.event > self.copied]

    def rounds(self) -> list[list[Judgement]]:
        return [list(moves) for _, moves in groupby(self.played, self.round_of)]

    def joined_late(self, moves: Sequence[Judgement]) -> bool:
        """Whether a set position or a try-again began in this round of `rounds`, past its deal."""
        if self.replay.first_event == 0 and moves[0].event in self.replay.moves_by_round[0]:
            return moves[0].exact
        copies = (each for each in self.judgements if each.event <= self.copied and each.exact)
        return any(self.round_of(each) == self.round_of(moves[0]) for each in copies)

    def ends_a_round(self, judgement: Judgement) -> bool:
        position = self.replay.steps[judgement.event - 1].position
        return position.needs_deal or position.over

    def tells_of(self, judgement: Judgement, seat: int) -> bool:
        """Among more than two players, one's chances say little of another's."""
        return self.is_duel or judgement.seat == seat

    def turning_points(self) -> list[Judgement]:
        return [each for each in self.played if turned(each)]


def story_of(match: Match, viewer: int | None = None) -> Story:
    """For a finished match, with as many of its moves as are judged."""
    return Story(
        Replay.of_match(match), list(Judgement.objects.filter(review__match=match)), viewer
    )


def last_copied(replay: Replay) -> int:
    """The last event that a try-again took from its original, or 0."""
    return replay.match.copied_events if replay.match else 0


def chances(judgement: Judgement, seat: int) -> tuple[float, float]:
    """Before the move and after it, for a seat that it `tells_of`."""
    if judgement.seat == seat:
        return judgement.before, judgement.after
    return 1 - judgement.before, 1 - judgement.after


def turned(judgement: Judgement) -> bool:
    return bool(judgement.better) or judgement.before - judgement.after >= SWING
