"""A view of Soluna, ready for its template."""

from collections.abc import Mapping, Sequence

from django.utils.translation import ngettext
from msgspec import Struct

from games.presentation import Board, Choice, Names, once_a_language
from games.presentation import gettext as _
from games.soluna.state import PLACES, Move, Opening, RoundEnd, State, View
from games.soluna.ui.layout import Pile, pile, places, trail
from games.soluna.ui.wording import stack_name


class Recap(Struct, frozen=True):
    number: int
    winner: str
    loser: str
    lifted: str
    below: str
    piles: tuple[Pile, ...]
    open: bool


class SolunaBoard(Board[View, Move]):
    picking = "ordered"

    def picture(self, view: View) -> Mapping[str, object]:
        return {"stacks": view.state.stacks}

    def context(self, view: View, names: Names) -> Mapping[str, object]:
        state = view.state
        context: dict[str, object] = {
            "round": state.round,
            "rounds_to_win": state.rounds_to_win,
            "places": places(state),
            "trail": state.last and trail(state.last),
            "tally": None,
            "recap": None,
        }
        if state.over:
            context["tally"] = [(name, _tally(state, seat)) for seat, name in enumerate(names)]
        elif state.ended:
            end = state.ended[-1]
            seen = any(state.moved) if view.viewer is None else state.moved[view.viewer]
            context["recap"] = _recap(end, names[end.winner], names[end.loser], not seen)
        return context

    def final_context(
        self, view: View, names: Names, winners: Sequence[int]
    ) -> Mapping[str, object]:
        return {**self.context(view, names), "recap": None}

    def choices(self, view: View, moves: Sequence[Move]) -> Sequence[Choice]:
        stacks = [stack and stack_name(stack) for stack in view.state.stacks]
        sentence = _("Put the %(lifted)s (%(source)s) on the %(below)s (%(target)s)")
        choices = []
        for move in moves:
            if isinstance(move, Opening):
                choices.append(_opening(move))
                continue
            source, target = PLACES[move.source], PLACES[move.target]
            label = sentence % {
                "lifted": stacks[move.source],
                "source": source,
                "below": stacks[move.target],
                "target": target,
            }
            marks = (f"{source}:lifted", f"{target}:target")
            choices.append(Choice(label, picks=(source, target), marks=marks))
        return choices

    def prompt(self, view: View) -> str:
        if view.state.choosing:
            return _("Look at the discs, and choose who starts.")
        return _("Put a stack on one of the same height or symbol.")

    def read_out(self, view: View, names: Names) -> str:
        state = view.state
        standing = _(
            "Round %(round)d, first to %(needed)d. "
            "%(first)s has %(first_score)d, and %(second)s has %(second_score)d."
        ) % {
            "round": state.round,
            "needed": state.rounds_to_win,
            "first": names[0],
            "first_score": state.scores[0],
            "second": names[1],
            "second_score": state.scores[1],
        }
        return " ".join([standing, *(f"{place.label}." for place in places(state) if place.pile)])


def _opening(opening: Opening) -> Choice:
    if opening is Opening.START:
        return Choice(_("Start: make the first move"), button=_("I start"))
    return Choice(_("Defer: let your opponent make the first move"), button=_("They start"))


def _tally(state: State, seat: int) -> str:
    if state.won_before[seat]:
        count = state.scores[seat]
        return ngettext("Won %(count)d round", "Won %(count)d rounds", count) % {"count": count}
    return _rounds_won([end.number for end in state.ended if end.winner == seat])


def _rounds_won(numbers: Sequence[int]) -> str:
    if not numbers:
        return _("No rounds won")
    sentence = ngettext("Won round %(numbers)s", "Won rounds %(numbers)s", len(numbers))
    return sentence % {"numbers": ", ".join(map(str, numbers))}


@once_a_language
def _recap(end: RoundEnd, winner: str, loser: str, is_open: bool) -> Recap:
    joined, lifted = end.stacks[end.last.target], end.last.height
    return Recap(
        number=end.number,
        winner=winner,
        loser=loser,
        lifted=stack_name(joined[-lifted:]),
        below=stack_name(joined[:-lifted]),
        piles=tuple(
            pile(stack, landed=lifted if place == end.last.target else 0)
            for place, stack in enumerate(end.stacks)
            if stack
        ),
        open=is_open,
    )
