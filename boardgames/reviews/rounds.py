"""Each round's facts: who it favoured when dealt, who won it, and where it went wrong."""

from dataclasses import dataclass
from typing import Literal

from boardgames.reviews.models import Judgement
from boardgames.reviews.story import Story, chances

_CLEAR_FAVOURITE = 0.6
"""The least estimated chance at which a position is said to favour a player."""


@dataclass(frozen=True)
class Slip:
    """A mistake, and its place in its round."""

    seat: int
    event: int
    move: int
    """Counted from 1 over all seats' moves in the round."""
    of_moves: int

    @property
    def third(self) -> Literal[0, 1, 2]:
        """Early in the round, in its middle, or late."""
        share = (self.move - 0.5) / self.of_moves
        return 0 if share < 1 / 3 else 1 if share < 2 / 3 else 2


@dataclass(frozen=True)
class Round:
    number: int
    moves: tuple[Judgement, ...]
    """Those that this match's own players made. There is at least one."""
    opening: Judgement
    """What `favoured` rests on: the round's first exact judgement, or else its first."""
    favoured: int | None
    """None where it was close, and among more than two players."""
    winner: int | None
    """None unless it was played out. Where only the match is at stake, only the last has one."""
    ahead: int | None
    """Who it favoured after its last move."""
    played_out: bool
    from_its_deal: bool
    """False where a try-again or a set position began in the middle of it."""
    slips: tuple[Slip, ...]

    @property
    def proved(self) -> bool:
        """Whether `favoured` would win with best play: a proof, perhaps with hindsight."""
        return self.opening.exact

    @property
    def counts(self) -> bool:
        """Whether one can say that `favoured` kept it, or that `winner` stole it."""
        decided = self.favoured is not None and self.winner is not None
        return self.proved and self.from_its_deal and decided


def rounds_of(story: Story) -> list[Round]:
    """The rounds in which this match's players moved, as far as they are judged."""
    return [_round(story, moves) for moves in story.rounds()]


def _round(story: Story, moves: list[Judgement]) -> Round:
    number = story.round_of(moves[0])
    opening = next((each for each in moves if each.exact), moves[0])
    played_out = story.ends_a_round(moves[-1])
    whole = [each for each in story.judgements if story.round_of(each) == number]
    return Round(
        number=number,
        moves=tuple(moves),
        opening=opening,
        favoured=_favourite(chances(opening, 0)[0]) if story.is_duel else None,
        winner=_winner(story, moves) if played_out else None,
        ahead=_favourite(chances(moves[-1], 0)[1]) if story.is_duel else None,
        played_out=played_out,
        from_its_deal=not story.joined_late(moves),
        slips=tuple(
            Slip(each.seat, each.event, place, len(whole))
            for place, each in enumerate(whole, start=1)
            if each.better and each.event > story.copied
        ),
    )


def _favourite(first_seats_chance: float) -> int | None:
    if first_seats_chance >= _CLEAR_FAVOURITE:
        return 0
    return 1 if 1 - first_seats_chance >= _CLEAR_FAVOURITE else None


def _winner(story: Story, moves: list[Judgement]) -> int | None:
    before = story.replay.position_at(moves[0].event - 1)
    after = story.replay.position_at(moves[-1].event)
    if story.stake == "match":
        winners = after.winners
    else:
        scores = enumerate(zip(before.scores, after.scores, strict=True))
        winners = tuple(seat for seat, (was, now) in scores if now > was)
    return winners[0] if len(winners) == 1 else None
