"""Whether a position that was set up could come about in play."""

from collections.abc import Iterator
from functools import cache

from games.contract import Illegal
from games.position_words import check_seat
from games.soluna.rules import SolunaRules
from games.soluna.stacks import DISCS, check_throw
from games.soluna.state import SYMBOLS, Stacks, State

_Tops = tuple[tuple[str, int], ...]
"""Each stack's top symbol and height, sorted."""


def check(state: State) -> None:
    """Raise `Illegal`. Who opened the round is not checked: tables differ on that."""
    check_seat(state.turn, 2)
    if state.stacks:
        _check_stacks(state.stacks)
    _check_score(state)
    if state.choosing:
        _check_choice(state)
    # The choice may also be still to come, with the next throw.
    chooses = state.choosing or (state.loser_chooses and state.round and not state.stacks)
    if chooses and not state.scores[1 - state.turn]:
        raise Illegal("choice-not-earned", player=state.turn + 1)


def _check_stacks(stacks: Stacks) -> None:
    if (count := sum(map(len, stacks))) != len(DISCS):
        raise Illegal("disc-count", count=count)
    tops = tuple(sorted((stack[-1], len(stack)) for stack in stacks if stack))
    check_throw(tuple(symbol for symbol, _height in tops))
    if not _reachable(tops):
        raise Illegal("stacks-unreachable")


@cache
def _reachable(tops: _Tops) -> bool:
    """Takes moves back, in search of a throw. Twelve discs make only some thousands of `tops`."""
    try:
        check_throw(tuple(symbol for symbol, _height in tops))
    except Illegal:
        return False
    return len(tops) == len(DISCS) or any(map(_reachable, _one_move_earlier(tops)))


def _one_move_earlier(tops: _Tops) -> Iterator[_Tops]:
    for index, (symbol, height) in enumerate(tops):
        rest = tops[:index] + tops[index + 1 :]
        for lifted in range(height // 2, 0, -1):
            for below in SYMBOLS if 2 * lifted == height else symbol:
                yield tuple(sorted((*rest, (symbol, lifted), (below, height - lifted))))


def _check_score(state: State) -> None:
    allowed, needed = SolunaRules.options[0].values, state.rounds_to_win
    if needed not in allowed:
        raise Illegal("rounds-to-win", most=allowed[-1])
    if max(state.scores) > needed or min(state.scores) == needed:
        raise Illegal("score-too-high", needed=needed)
    winner = 1 - state.turn
    ended_here = bool(state.stacks) and state.round_over
    if ended_here and not state.scores[winner]:
        raise Illegal("round-not-scored", loser=state.turn + 1, winner=winner + 1)
    if needed in state.scores and not (ended_here and state.scores[winner] == needed):
        raise Illegal("match-decided", player=state.scores.index(needed) + 1)


def _check_choice(state: State) -> None:
    if not state.loser_chooses:
        raise Illegal("choice-not-agreed")
    if not state.stacks or not all(state.stacks):
        raise Illegal("choice-too-late")
