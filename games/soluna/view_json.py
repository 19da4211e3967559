"""Soluna's view as programs get it. Its keys are a promise: add to them, and change none."""

from typing import Annotated

from msgspec import Struct

from games.match_json import about
from games.soluna.state import PLACES, View


class SolunaStack(Struct, frozen=True):
    symbol: Annotated[str, about("On top: `S` sun, `M` moon, `T` stars or `C` comet.")]
    height: Annotated[int, about("How many discs.")]


class SolunaView(Struct, frozen=True):
    round: Annotated[int, about("Counted from 1.")]
    rounds_to_win: Annotated[int, about("How many rounds win the match.")]
    loser_chooses: Annotated[bool, about("Whether a round's loser chooses who opens the next.")]
    choosing: Annotated[bool, about("Whether the move that is due is `start` or `defer`.")]
    stacks: Annotated[
        dict[str, SolunaStack], about("By place, `a` to `l`. Empty places are left out.")
    ]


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
