"""What came of each mistake, and which few are worth a player's minute."""

from dataclasses import dataclass, replace
from typing import Literal

from boardgames.reviews.models import Judgement
from boardgames.reviews.story import Story, chances

_KEY_MOMENTS = 3
_RECOVERED = 0.05
"""An estimate counts as won back once it is this close to what it was."""
_LEAST_COST = 0.1

Fate = Literal["punished", "returned", "harmless", "open"]


@dataclass(frozen=True)
class Moment:
    """A mistake, and what followed it."""

    judgement: Judgement
    fate: Fate
    sequel: Judgement
    """The move that gave the chances back, or else the last one that could have."""
    decided: bool = False
    """Whether it is where the match was lost."""

    @property
    def event(self) -> int:
        return self.judgement.event

    @property
    def seat(self) -> int:
        return self.judgement.seat

    @property
    def moves_later(self) -> int:
        return self.sequel.event - self.event


def moments_of(story: Story) -> list[Moment]:
    """Every mistake of this match's own players, in order. The review must be complete."""
    moments = [_moment(story, each) for each in story.played if each.better]
    deciding = {
        each.seat: each for each in moments if _threw_a_win(story, each) and _decided(story, each)
    }
    return [replace(each, decided=each is deciding.get(each.seat)) for each in moments]


def key_moments(story: Story, moments: list[Moment]) -> list[Moment]:
    """The viewer's own, after the one that decided the match. With none, the other players'."""
    own = [each for each in moments if each.seat == story.viewer]
    if own and not _lost(story, story.viewer):
        own += [each for each in moments if each.decided]
    ranked = sorted(own or moments, key=lambda each: _worth(story, each), reverse=True)
    # The last round that was thrown away leads, even if a later deal then settled the match.
    thrown = [each for each in ranked if _threw_a_win(story, each)]
    first = max(thrown, key=lambda each: (each.decided, each.event), default=None)
    return sorted(ranked, key=lambda each: each is not first)[:_KEY_MOMENTS]


def _moment(story: Story, mistake: Judgement) -> Moment:
    later = _later(story, mistake)
    if mistake.after >= mistake.before or mistake.better_also_loses:
        return Moment(mistake, "harmless", mistake)
    for each in later:
        if _best_chance(story, each, mistake.seat) >= mistake.before - _RECOVERED:
            return Moment(mistake, "returned", each)
    last = later[-1] if later else mistake
    if story.stake == "round" and story.ends_a_round(last):
        return Moment(mistake, "punished", last)
    if story.replay.position_at(last.event).over:
        return Moment(mistake, "punished" if _lost(story, mistake.seat) else "harmless", last)
    return Moment(mistake, "open", last)


def _later(story: Story, mistake: Judgement) -> list[Judgement]:
    """The moves that follow it while the same thing is at stake."""
    later = [each for each in story.judgements if each.event > mistake.event]
    if story.stake == "match":
        return later
    return [each for each in later if story.round_of(each) == story.round_of(mistake)]


def _best_chance(story: Story, judgement: Judgement, seat: int) -> float:
    return max(chances(judgement, seat)) if story.tells_of(judgement, seat) else 0


def _lost(story: Story, seat: int | None) -> bool:
    ended = story.replay.conclusion
    return seat is not None and ended is not None and ended.result_of(seat) == "loss"


def _threw_a_win(story: Story, moment: Moment) -> bool:
    """Whether it took a player who lost from ahead to behind, for good."""
    mistake, even = moment.judgement, story.even_chance
    fell_behind = mistake.before >= even > mistake.after and not mistake.better_also_loses
    if not (fell_behind and _lost(story, moment.seat)):
        return False
    return all(_best_chance(story, each, moment.seat) < even for each in _later(story, mistake))


def _decided(story: Story, moment: Moment) -> bool:
    """Not where a clock did, or where another round followed."""
    ended = story.replay.conclusion
    on_the_board = ended is not None and ended.ending in ("rules", "resigned")
    return on_the_board and (story.stake == "match" or moment.sequel == story.judgements[-1])


def _worth(story: Story, moment: Moment) -> float:
    """A person learns most from a costly mistake that was punished, and that they could see."""
    mistake = moment.judgement
    fall = 0 if mistake.better_also_loses else mistake.before - mistake.after
    cost = max(fall, _LEAST_COST)
    # A review of 0.1.0 has no depths, so what was left of the round stands in.
    round_ = story.round_of(mistake)
    depth = mistake.depth or 1 + sum(story.round_of(e) == round_ for e in _later(story, mistake))
    return cost * (2 if moment.fate == "punished" else 1) / (depth + 3)
