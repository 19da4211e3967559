"""A moment as an exercise: find a better move, then step through what each move leads to."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _

from boardgames.reviews import explaining
from boardgames.reviews.cards import Card
from boardgames.schedule.waiting import Busy
from boardgames.web.refusals import Invalid, TooMany
from games.coaching import Explanation, explain
from games.contract import Refused
from games.position import Event, Step
from games.review import judge

Answer = Literal["", "same", "wrong", "right", "as-good"]
"""`as-good` is no mistake by an estimate, where `right` is proved, or the review's own move."""
_LINES = ("played", "better")


@dataclass(frozen=True)
class Exercise:
    card: Card
    tried: str = ""
    answer: Answer = ""
    line: str = ""
    """One of `_LINES`, or empty while the player is still looking."""
    step: int = 0
    """How many of the line's moves are made."""
    explanation: Explanation | None = None
    chance: float | None = None
    """What a wrong try leaves its player, where that is an estimate."""

    @property
    def played(self) -> str:
        """The move whose punishment is shown."""
        if self.answer == "wrong":
            return self.tried
        return self.card.story.replay.steps[self.card.moment.event - 1].event.text

    @property
    def better(self) -> str:
        return self.tried if self.answer == "right" else self.card.moment.judgement.better

    @cached_property
    def steps(self) -> list[Step]:
        """The chosen line, played through the rules."""
        if not (self.explanation and self.line):
            return []
        lines = self.explanation.punishment, self.explanation.winning_line
        position, steps = self.card.position, []
        for move in lines[_LINES.index(self.line)]:
            steps.append(position.apply(move))
            position = steps[-1].position
        return steps


def read_move(card: Card, text: str) -> str:
    """A legal move in its canonical notation, or `Invalid` with the rule that it breaks."""
    if not text:
        raise Invalid(_("Choose a move first."), code="no_move")
    try:
        return card.position.apply(Event(card.moment.seat, text)).event.text
    except Refused as refused:
        raise Invalid(card.story.replay.game.explain(refused), code=refused.code) from None


def work_out(request: HttpRequest, card: Card, tried: str, line: str, step: str) -> Exercise:
    """`tried` is legal or empty. Raises `Busy` or `TooMany`."""
    exercise = _answered(request, card, tried)
    if line not in _LINES:
        line = "better" if exercise.answer in ("right", "as-good") else ""
    question = card.position, card.moment.seat, exercise.played, exercise.better
    if not (line or tried):
        # It is then ready by the time that the player has thought.
        with suppress(Busy, TooMany):
            explaining.begin(request, explain, *question)
        return exercise
    found = explaining.answer(request, explain, *question)
    exercise = replace(exercise, line=line, explanation=found)
    steps = {str(number): number for number in range(len(exercise.steps) + 1)}
    return replace(exercise, step=steps.get(step, 0))


def _answered(request: HttpRequest, card: Card, tried: str) -> Exercise:
    mistake = card.moment.judgement
    if not tried:
        return Exercise(card)
    if tried == Exercise(card).played:
        return Exercise(card, tried, "same")
    if tried == mistake.better:
        return Exercise(card, tried, "right")
    if mistake.exact and not mistake.hindsight:
        return Exercise(card, tried, "right" if tried in mistake.best else "wrong")
    # As the review would have judged it: on what the player could know, and not by luck.
    move = Event(mistake.seat, tried)
    found = explaining.answer(request, judge, mistake.event, card.position, move)
    if found.better:
        return Exercise(card, tried, "wrong", chance=None if found.exact else found.after)
    return Exercise(card, tried, "right" if found.exact and found.after == 1 else "as-good")
