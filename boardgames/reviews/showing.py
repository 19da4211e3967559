"""An exercise as its page shows it."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from boardgames.boards.links import analysis_url
from boardgames.boards.tabletop import Tabletop, lay
from boardgames.replays.proposals import Proposal
from boardgames.reviews import wording
from boardgames.reviews.exercise import Exercise
from games.coaching import say
from games.position import Position


@dataclass(frozen=True)
class Showing:
    exercise: Exercise

    @property
    def position(self) -> Position:
        step = self.exercise.step
        return self.exercise.steps[step - 1].position if step else self.exercise.card.position

    @property
    def at_end(self) -> bool:
        return self.exercise.step == len(self.exercise.steps)

    @cached_property
    def table(self) -> Tabletop:
        exercise, replay = self.exercise, self.exercise.card.story.replay
        table = lay(
            replay.game,
            self.position,
            exercise.card.moment.seat,
            replay.names,
            may_move=not exercise.line,
            # The move is looked for with what its player could see.
            reveal=bool(exercise.line) and replay.game.rules.has_secrets,
            fold_recap=True,
        )
        return self.proposal.drawn_on(table) if self.proposal else table

    @cached_property
    def proposal(self) -> Proposal | None:
        """A line's first move, selected on the board from which it is played."""
        exercise, card = self.exercise, self.exercise.card
        if not exercise.line or exercise.step:
            return None
        move = exercise.steps[0].event.text
        return Proposal.of(card.story.replay.game, card.position, card.moment.seat, move)

    def headline(self) -> str:
        exercise, card = self.exercise, self.exercise.card
        if exercise.step:
            return ""
        if exercise.line == "played":
            return _("Your try:") if exercise.answer == "wrong" else _("The mistake:")
        if exercise.line:
            found = {"right": _("Right!"), "as-good": _("Yours is sound too. Our choice:")}
            return found.get(exercise.answer, _("Better:"))
        if exercise.answer == "same":
            return _("That is the move that was played.")
        if exercise.answer:
            return _("That is a mistake too.")
        if card.own:
            return _("Find a better move.")
        return _("Find a better move for %(name)s.") % {"name": card.name}

    def advice(self) -> str:
        exercise, replay = self.exercise, self.exercise.card.story.replay
        if self.proposal:
            return self.proposal.choice.label
        if not exercise.line:
            return _("Try another.") if exercise.answer else self.table.prompt
        notes = exercise.steps[exercise.step - 1].notes
        return " ".join(replay.game.wording.note(note, replay.names) for note in notes)

    def reasons(self) -> list[str]:
        """The coach's sentences. A game that has no coach has only its lines."""
        exercise, story = self.exercise, self.exercise.card.story
        if exercise.explanation is None:
            return []
        found, replay = exercise.explanation, story.replay
        notes = found.why if exercise.line == "better" else found.why_not
        said = [say(replay.game, note, replay.names, story.viewer) for note in notes]
        said = said or [_("Step through the line to see where the move leads.")]
        return said if exercise.card.moment.judgement.exact else [self._estimate(), *said]

    def _estimate(self) -> str:
        """One likely line can look harmless, where the chances over all of them are not."""
        exercise, mistake = self.exercise, self.exercise.card.moment.judgement
        if exercise.line == "better":
            sentence = _("It keeps the chances at about %(before)s.")
        else:
            sentence = _("It cuts the chances from %(before)s to %(after)s.")
        after = mistake.after if exercise.chance is None else exercise.chance
        return sentence % {
            "before": wording.chance(mistake.before, exact=False),
            "after": wording.chance(after, exact=False),
        }

    def basis(self) -> str:
        found = self.exercise.explanation
        if found is None:
            return self.exercise.card.basis()
        better = self.exercise.line == "better"
        return wording.basis_label(found.why_basis if better else found.why_not_basis)

    def analysis_url(self) -> str | None:
        return analysis_url(self.exercise.card.story.replay.game, self.position)

    def urls(self) -> dict[str, str]:
        line, step = self.exercise.line, self.exercise.step
        return {
            "here": self._url(line, step),
            "played": self._url("played"),
            "better": self._url("better"),
            "previous": self._url(line, max(step - 1, 0)),
            "next": self._url(line, min(step + 1, len(self.exercise.steps))),
        }

    def _url(self, line: str, step: int = 0) -> str:
        asked = {"tried": self.exercise.tried, "line": line, "step": step}
        query = urlencode({name: value for name, value in asked.items() if value})
        return self.exercise.card.url() + (f"?{query}" if query else "")
