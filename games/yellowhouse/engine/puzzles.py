"""Ends of rounds that can be won whatever the opponent holds, and how hard each is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from games.minds import Puzzle
from games.yellowhouse.cards import SEATS, Move, Pass, other
from games.yellowhouse.engine.packed import goes_out
from games.yellowhouse.engine.puzzles_proof import Debatable, Proof
from games.yellowhouse.rules import YellowHouse
from games.yellowhouse.state import State

_RULES = YellowHouse()
_MOST_HELD, _MOST_IN_PLAY = 8, 17
"""The solver's cards, and both players'. They bound a proof, which so needs no budget of nodes."""
_HELD_WHERE_SOUGHT = range(3, 7)
_FEWEST_MOVES = 3
_MOST_ROUNDS = 100
_PASSING = 0.2
"""How often a player passes by choice, in the rounds that are played to find puzzles."""
_SHORT = 4
_EASY_CHANCE, _HARD_CHANCE = 1 / 8, 1 / 32
"""That random moves solve it. An easy puzzle also has a `_SHORT` hand, and a hard one has not."""


def sure_moves(state: State) -> tuple[Move, ...]:
    """Each move that wins against every hand. None if, now or later, another is `Debatable`."""
    seat = state.table.turn
    if not _in_reach(state):
        return ()
    proof = Proof(_RULES.view(state, seat))
    with suppress(Debatable):
        winning = proof.winning(_RULES.legal_moves(state, seat))
        if winning and proof.ease(proof.now):
            return winning
    return ()


def find_puzzle(state: State) -> Puzzle[Move] | None:
    winning, seat = sure_moves(state), state.table.turn
    if len(winning) != 1 or len(_RULES.legal_moves(state, seat)) < _FEWEST_MOVES:
        return None
    proof = Proof(_RULES.view(state, seat))
    if goes_out(proof.after(winning[0])):
        return None
    ease = proof.ease(proof.now)
    if state.table.hand_size(seat) <= _SHORT:
        return Puzzle(winning, 1 if ease >= _EASY_CHANCE else 2)
    return Puzzle(winning, 3 if ease <= _HARD_CHANCE else 2)


def likely_puzzle(random: Random) -> State:
    """From first rounds played at random. The opponent gets the hand that resists best."""
    for _ in range(_MOST_ROUNDS):
        for state in _random_round(random):
            seat = state.table.turn
            if state.table.hand_size(seat) in _HELD_WHERE_SOUGHT and find_puzzle(state):
                toughest = Proof(_RULES.view(state, seat)).toughest_hand()
                hands = tuple(state.hands[seat] if each == seat else toughest for each in SEATS)
                return replace(state, hands=hands)
    return state


def defence(state: State) -> Move:
    """The move that leaves the solver the most ways to go wrong. Of equals, a claim."""
    seat = state.table.turn
    proof = Proof(_RULES.view(state, other(seat)))
    return min(_RULES.legal_moves(state, seat), key=lambda move: proof.ease(proof.after(move)))


def _in_reach(state: State) -> bool:
    table, seat = state.table, state.table.turn
    return (
        table.in_round
        and all(state.gifts)
        and table.hand_size(seat) <= _MOST_HELD
        and sum(map(table.hand_size, SEATS)) <= _MOST_IN_PLAY
    )


def _random_round(random: Random) -> Iterator[State]:
    state = _RULES.setup(2, random.choice(SEATS), {})
    state = _RULES.apply_deal(state, _RULES.draw_deal(state, random))
    while state.table.in_round:
        yield state
        seat = _RULES.to_move(state)[0]
        moves = [move for move in _RULES.legal_moves(state, seat) if move != Pass()]
        passes = state.table.trick and (not moves or random.random() < _PASSING)
        state = _RULES.apply_move(state, seat, Pass() if passes else random.choice(moves))
