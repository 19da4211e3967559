"""Each change to an attempt. Its line grows only by winning moves and by the bot's replies."""

from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from boardgames.puzzles import defence, results, streaks
from boardgames.puzzles.models import Attempt, SolvedDay
from boardgames.web.refusals import Outdated
from games.contract import Refused
from games.position import Event, Position, Step


def moved_on() -> Outdated:
    """The refusal for an attempt that has changed since its page was drawn, as in another tab."""
    return Outdated(
        _("The puzzle had already changed. This is the current position."), code="puzzle_moved_on"
    )


class Solving:
    def __init__(self, attempt: Attempt, start: Position) -> None:
        self.attempt, self.puzzle, self.start = attempt, attempt.puzzle, start
        self.steps: list[Step] = []
        results.reopen_if_due(attempt)
        try:
            for seat, text in attempt.line:
                self.steps.append(self.position.apply(Event(seat, text)))
        except Refused:  # It was played under an earlier release's rules.
            self.restart()

    @property
    def position(self) -> Position:
        return self.steps[-1].position if self.steps else self.start

    @property
    def played_out(self) -> bool:
        return not self.position.to_move

    @property
    def awaits_move(self) -> bool:
        return bool(self.attempt.winning)

    @property
    def awaits_reply(self) -> bool:
        return not self.awaits_move and not self.played_out

    def move(self, text: str) -> Step | None:
        """Returns a move that loses, and leaves it out of the line. May raise `Refused`."""
        if not self.awaits_move:
            raise moved_on()
        step = self.position.apply(Event(self.puzzle.seat, text))
        if step.event.text not in self.attempt.winning:
            self._fail(misses=F("misses") + 1)
            return step
        self._set_line([*self.steps, step], winning=[])
        return None

    def reply(self) -> None:
        """May raise `Busy`, and can then be asked again."""
        if self.awaits_reply:
            answer = defence.ask(self.puzzle, self.position)
            steps = [*self.steps]
            for event in answer.moves:
                steps.append(steps[-1].position.apply(event))
            self._set_line(steps, list(answer.winning))

    def show(self) -> str:
        if not self.awaits_move:
            raise moved_on()
        self._fail(shown=True)
        return str(self.attempt.winning[0])

    def restart(self) -> None:
        self._set_line([], self.puzzle.solutions)

    @transaction.atomic
    def _fail(self, **changes: Any) -> None:
        self._before_the_finish(**changes)
        results.settle(self.attempt, passed=False)

    def _before_the_finish(self, **changes: Any) -> None:
        """Playing a finished puzzle again leaves its outcome as it was."""
        self._row().filter(finished_on=None).update(**changes)
        self.attempt.refresh_from_db(fields=["misses", "shown", "finished_on"])

    @transaction.atomic
    def _set_line(self, steps: list[Step], winning: list[str]) -> None:
        attempt = self.attempt
        line = [[step.event.seat, step.event.text] for step in steps]
        attempt.repeated = attempt.finished_on is not None
        changes = {"line": line, "winning": winning, "repeated": attempt.repeated}
        if not self._row().update(**changes, revision=attempt.revision + 1):
            raise moved_on()
        attempt.line, attempt.winning, self.steps = line, winning, steps
        attempt.revision += 1
        if self.played_out:
            results.settle(attempt, passed=True)
        if self.played_out and attempt.finished_on is None:
            self._before_the_finish(finished_on=streaks.today())
            if attempt.solved and attempt.user:
                SolvedDay.objects.get_or_create(user=attempt.user, day=attempt.finished_on)

    def _row(self) -> QuerySet[Attempt]:
        """The stored attempt, if it is still as it was read."""
        attempt = self.attempt
        if attempt.pk is None:
            owner = {"user": attempt.user, "visitor": attempt.visitor}
            attempt.pk = Attempt.objects.get_or_create(
                puzzle=self.puzzle, **owner, defaults={"winning": attempt.winning}
            )[0].pk
        return Attempt.objects.filter(pk=attempt.pk, revision=attempt.revision)
