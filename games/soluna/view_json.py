"""Soluna's view as programs get it. Its keys are a promise: add to them, and change none."""

from msgspec import Struct

from games.soluna.state import PLACES, View


class SolunaStack(Struct, frozen=True):
    symbol: str
    height: int


class SolunaView(Struct, frozen=True):
    round: int
    rounds_to_win: int
    loser_chooses: bool
    choosing: bool
    stacks: dict[str, SolunaStack]


def view_json(view: View) -> SolunaView:
    state = view.state
    return SolunaView(
        round=state.round,
        rounds_to_win=state.rounds_to_win,
        loser_chooses=state.loser_chooses,
        choosing=state.choosing,
        stacks={
            PLACES[place]: SolunaStack(stack[-1], len(stack))
            for place, stack in enumerate(state.stacks)
            if stack
        },
    )
