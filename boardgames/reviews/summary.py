"""A review at a glance, from one seat's side."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from boardgames.replays.replay import Replay
from boardgames.reviews import wording
from boardgames.reviews.accuracy import Accuracy, accuracy_of
from boardgames.reviews.asking import ask_for, reviewable
from boardgames.reviews.cards import Card
from boardgames.reviews.chart import Chart
from boardgames.reviews.luck import luck_and_play
from boardgames.reviews.models import State
from boardgames.reviews.moments import Moment, key_moments, moments_of
from boardgames.reviews.rounds import Round, rounds_of
from boardgames.reviews.story import Story, chances
from boardgames.web.responses import by_htmx


@dataclass(frozen=True)
class Cell:
    text: str
    kind: str = ""
    """`won` and `lost` are drawn as signs, and `text` is then for screen readers."""


@dataclass(frozen=True)
class Column:
    """A round in the table of rounds."""

    number: int
    event: int
    dealt: Cell
    ended: Cell
    mistakes: int

    @property
    def turn(self) -> str:
        turns = {("won", "lost"): "thrown", ("lost", "won"): "stolen"}
        return turns.get((self.dealt.kind, self.ended.kind), "")


@dataclass(frozen=True)
class Player:
    seat: int
    name: str
    score: str
    accuracy: Accuracy
    mistakes: list[Card]


@dataclass(frozen=True)
class Summary:
    story: Story
    state: str
    seat: int
    """Whose rounds and chances are shown."""

    @classmethod
    def ask(cls, request: HttpRequest, replay: Replay, seat: int | None = None) -> Self | None:
        """It asks for the review. None where there is nothing to review."""
        match = replay.match
        if match is None or not reviewable(match) or not replay.move_count:
            return None
        own = match.side_of(request.user)
        viewer = own.number if own else None
        review = ask_for(match, viewer, watching=by_htmx(request))
        story = Story(replay, list(review.judgements.all()), viewer)
        seats = {str(number): number for number in range(len(replay.names))}
        usual = (viewer or 0) if seat is None else seat
        return cls(story, review.state, seats.get(request.GET.get("chances", "").strip(), usual))

    @property
    def done(self) -> bool:
        return self.state == State.DONE

    @property
    def name(self) -> str:
        return self.story.replay.names[self.seat]

    @cached_property
    def moments(self) -> list[Moment]:
        return moments_of(self.story) if self.done else []

    @cached_property
    def key_cards(self) -> list[Card]:
        return [Card(self.story, each) for each in key_moments(self.story, self.moments)]

    @cached_property
    def players(self) -> list[Player]:
        """The viewer first."""
        story = self.story
        scores = story.replay.steps[-1].position.scores
        players = [
            Player(
                seat,
                name,
                story.replay.game.wording.score(scores[seat]),
                accuracy_of(story, seat),
                [Card(story, each) for each in self.moments if each.seat == seat],
            )
            for seat, name in enumerate(story.replay.names)
        ]
        return sorted(players, key=lambda player: player.seat != story.viewer)

    @property
    def faultless(self) -> bool:
        """Whether the viewer played, and made no mistake."""
        viewer = self.story.viewer
        return viewer is not None and all(each.seat != viewer for each in self.moments)

    def has_blameless_turns(self) -> bool:
        return any(not each.better for each in self.story.turning_points())

    def luck(self) -> list[str]:
        return luck_and_play(self.story, self.seat) if self.done else []

    def caveats(self) -> list[str]:
        return wording.caveats(self.story, complete=self.done)

    def charts(self) -> list[Chart]:
        """Where each round starts afresh, each has its own."""
        story, marked = self.story, tuple(card.moment.event for card in self.key_cards)
        if story.stake == "match":
            return [Chart(story, self.seat, marked=marked)]
        spans = (moves for moves in story.replay.moves_by_round if moves)
        return [Chart(story, self.seat, moves, marked) for moves in spans]

    @cached_property
    def columns(self) -> list[Column]:
        return [self._column(each) for each in rounds_of(self.story)]

    def rounds_caveat(self) -> str:
        if any(each.hindsight for each in self.story.judgements):
            return _("“Winning” is hindsight: with best play, and all hands open.")
        if self.story.stake == "match":
            return _("Chances to win the match. A percentage is an estimate. ✓ and ✕ are proved.")
        return ""

    def _column(self, round_: Round) -> Column:
        told = [each for each in round_.moves if self.story.tells_of(each, self.seat)]
        dealt = ended = Cell("–")
        if told and self.story.stake == "match":
            dealt = _chance(chances(told[0], self.seat)[0], exact=told[0].exact)
            ended = _chance(chances(told[-1], self.seat)[1], exact=told[-1].exact)
        elif round_.proved and round_.favoured is not None:
            dealt = _chance(round_.favoured == self.seat, exact=True)
        if round_.winner is not None:
            ended = _chance(round_.winner == self.seat, exact=True)
        elif self.story.stake == "round":
            ended = Cell(_("Not played out"), "open")
        mistakes = sum(slip.seat == self.seat for slip in round_.slips)
        event = max(round_.moves[0].event - 1, self.story.replay.first_event)
        return Column(round_.number, event, dealt, ended, mistakes)


def _chance(value: float, *, exact: bool) -> Cell:
    if not exact:
        return Cell(wording.chance(value, exact=False))
    if value == 1:
        return Cell(pgettext("a position", "Won"), "won")
    return Cell(pgettext("a position", "Lost"), "lost")
