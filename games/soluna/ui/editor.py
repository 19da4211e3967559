"""Setting up Soluna: one tap for each stack, on a key that has its symbol and its height."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.editing import (
    MORE,
    Editor,
    Pad,
    Setting,
    numbers,
    player_name,
    turn_setting,
    with_item,
)
from games.presentation import gettext as _
from games.presentation import gettext_lazy
from games.soluna.position_checks import check
from games.soluna.position_notation import SolunaNotation, parse
from games.soluna.stacks import DISCS
from games.soluna.state import PLACES, SYMBOLS, Stack, State
from games.soluna.ui.layout import pile
from games.soluna.ui.wording import NEXT_ROUND, SolunaWording, stack_name

_KEYS = {f"{symbol}{height}": symbol * height for symbol in SYMBOLS for height in range(1, 7)}
_MOST_ROUNDS = 4


class SolunaEditor(Editor[State]):
    blank = "----.----.---- p1 0-0 to4"
    advice = gettext_lazy(
        "For each stack, tap the key with its top symbol and height. To change one, tap it first."
    )

    def read(self, text: str) -> State:
        draft = parse(text)
        if any(len(stack) > len(DISCS) for stack in draft.stacks):
            check(draft)
        return draft

    def write(self, draft: State) -> str:
        return SolunaNotation().write(draft)

    def pads(self, draft: State) -> Mapping[str, Pad]:
        return {"stack": Pad([*_KEYS, "none", MORE], len(PLACES))}

    def settings(self, draft: State) -> Sequence[Setting]:
        labels, won = SolunaWording.option_labels, _("Rounds won by %(name)s")
        rounds = range(_MOST_ROUNDS + 1)
        next_round = {
            int(value == "loser-chooses"): str(text) for value, text in NEXT_ROUND.items()
        }
        settings = [
            turn_setting(2, draft.turn),
            *(
                Setting(f"score{seat}", won % {"name": player_name(seat)}, score, numbers(rounds))
                for seat, score in enumerate(draft.scores)
            ),
            Setting("to", str(labels["rounds_to_win"]), draft.rounds_to_win, numbers(rounds[1:])),
            Setting("next", str(labels["next_round"]), int(draft.loser_chooses), next_round),
        ]
        if draft.loser_chooses:
            due = {0: _("A move"), 1: _("The choice of who starts")}
            settings.append(Setting("choosing", _("What is due"), int(draft.choosing), due))
        return settings

    def put(self, draft: State, name: str, cell: int, value: str) -> State:
        if name == "stack":
            stacks = _stacks(draft)
            stack = _taller(stacks[cell]) if value == MORE else _KEYS.get(value, "")
            return replace(draft, stacks=with_item(stacks, cell, stack))
        number = int(value)
        match name:
            case "turn":
                return replace(draft, turn=number)
            case "to":
                return replace(draft, rounds_to_win=number)
            case "next":
                return replace(draft, loser_chooses=bool(number), choosing=False)
            case "choosing":
                return replace(draft, choosing=bool(number))
        return replace(draft, won_before=with_item(draft.scores, int(name[-1]), number))

    def context(self, draft: State) -> Mapping[str, object]:
        return {
            "places": [
                (place, stack and pile(stack), _label(place, stack))
                for place, stack in zip(PLACES, _stacks(draft), strict=True)
            ],
            "keys": [
                (key, stack[-1], len(stack), stack_name(stack)) for key, stack in _KEYS.items()
            ],
        }


def _stacks(draft: State) -> tuple[Stack, ...]:
    return draft.stacks or ("",) * len(PLACES)


def _taller(stack: Stack) -> Stack:
    return (stack + stack[-1:])[: len(DISCS)]


def _label(place: str, stack: Stack) -> str:
    name = stack_name(stack) if stack else _("empty")
    return _("%(place)s: %(stack)s") % {"place": place.upper(), "stack": name}
