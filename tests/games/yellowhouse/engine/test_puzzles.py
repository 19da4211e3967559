"""Puzzles against a brute force that shares nothing with the engine, and plays by the rules."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from games.minds import GRADES
from games.yellowhouse.cards import HAND_SIZE, Element, counted, other
from games.yellowhouse.engine import puzzles
from games.yellowhouse.engine.puzzles_proof import Proof
from games.yellowhouse.state import Play
from games.yellowhouse.ui.clues import clues
from tests.games.stepping import play
from tests.games.yellowhouse.positions import deal
from tests.games.yellowhouse.rounds import RULES, facing, random_match, seen_by


def worlds(state):
    """Every deal that the seat to move cannot tell from this one, played up to now."""
    table, seat = state.table, state.table.turn
    given, received = (counted(state.gifts[each].cards) for each in (seat, other(seat)))
    mine = [state.hands[seat][e] + table.played(seat)[e] + given[e] - received[e] for e in Element]
    found = set()
    for dealt in product(*(range(table.deck[e] - mine[e] + 1) for e in Element)):
        hand = tuple(
            dealt[e] - received[e] + given[e] - table.played(other(seat))[e] for e in Element
        )
        could_give = all(dealt[e] >= received[e] for e in Element)
        if sum(dealt) == HAND_SIZE and could_give and min(hand) >= 0:
            found.add(facing(state, seat, hand))
    assert state in found
    return frozenset(found)


@cache
def legal(state):
    return RULES.legal_moves(state, state.table.turn)


@cache
def moved(state, move):
    """Of the finished tricks only the uses of Support are kept, so that like states are equal."""
    state = RULES.apply_move(state, state.table.turn, move)
    table = state.table
    seats = sorted(each.seat for trick in table.tricks for each in trick if each.support)
    support = tuple(Play(seat, Element.MONEY, 1, 2, True) for seat in seats)
    return replace(state, table=replace(table, tricks=(support,)))


def after(states, move):
    """A move is seen, and so rules out the deals in which it could not be made."""
    return frozenset(moved(state, move) for state in states if move in legal(state))


@cache
def wins(states, seat):
    """Whether the seat wins in all these deals, though it must play alike in all."""
    table = next(iter(states)).table
    if not table.in_round:
        return table.turn == seat
    moves = sorted({move for state in states for move in legal(state)}, key=str)
    results = (wins(after(states, move), seat) for move in moves)
    return any(results) if table.turn == seat else all(results)


def sure(states, seat):
    return tuple(move for move in legal(next(iter(states))) if wins(after(states, move), seat))


def wins_each_apart(states, seat, move):
    return all(wins(frozenset([state]), seat) for state in after(states, move))


@cache
def late_turns():
    """From every round of a match, so that fewer than four cards may lie undealt."""
    return [
        state
        for seed in range(14)
        for state, seat in random_match(seed)
        if sum(state.hands[seat]) <= 4 and sum(map(sum, state.hands)) <= 8
    ]


@cache
def found():
    starts = [puzzles.likely_puzzle(Random(seed)) for seed in range(12)]
    return [(state, puzzles.find_puzzle(state)) for state in starts]


def test_the_proof_finds_just_the_moves_that_one_strategy_wins_with():
    needed_a_guess = 0
    for state in late_turns():
        seat, states = state.table.turn, worlds(state)
        winning = sure(states, seat)
        assert Proof(seen_by(state, seat)).winning(legal(state)) == winning
        if any(wins_each_apart(states, seat, m) for m in legal(state) if m not in winning):
            needed_a_guess += 1
            assert puzzles.sure_moves(state) == ()
    assert needed_a_guess >= 3


def check_every_step(state, states, seat):
    """Follows each move that is accepted, and the defence. Counts the steps with a wrong move."""
    if not state.table.in_round:
        assert state.table.turn == seat
        return 0
    if state.table.turn != seat:
        reply = puzzles.defence(state)
        return check_every_step(
            RULES.apply_move(state, other(seat), reply), after(states, reply), seat
        )
    accepted = puzzles.sure_moves(state)
    assert accepted == sure(states, seat) != ()
    wrong = [move for move in legal(state) if move not in accepted]
    assert not any(wins_each_apart(states, seat, move) for move in wrong)
    return bool(wrong) + sum(
        check_every_step(RULES.apply_move(state, seat, move), after(states, move), seat)
        for move in accepted
    )


@pytest.mark.parametrize("grade", GRADES)
def test_every_step_of_a_puzzle_is_fair_whatever_the_bot_holds(grade):
    graded = [(state, puzzle) for state, puzzle in found() if puzzle.grade == grade]
    state, puzzle = min(graded, key=lambda each: sum(map(sum, each[0].hands)))
    seat, states = state.table.turn, worlds(state)
    assert len(states) > 1
    assert puzzle.solutions == sure(states, seat)
    assert len(puzzle.solutions) == 1
    for world in states:
        assert puzzles.find_puzzle(world) == puzzle
        assert check_every_step(world, states, seat) >= 1


def test_every_step_from_a_sure_win_in_a_match_is_fair():
    won = [state for state in late_turns() if puzzles.sure_moves(state)]
    assert sum(check_every_step(state, worlds(state), state.table.turn) for state in won) > 50


def test_the_clues_allow_just_the_hands_that_the_opponent_can_hold():
    for state in late_turns()[::5]:
        seat = state.table.turn
        spans = [text.split("\N{EN DASH}") for _, _, text in clues(seen_by(state, seat))["counts"]]
        within = product(*(range(int(span[0]), int(span[-1]) + 1) for span in spans))
        size = sum(state.hands[other(seat)])
        hands = {world.hands[other(seat)] for world in worlds(state)}
        assert {hand for hand in within if sum(hand) == size} == hands


def test_gifts_full_hands_and_finished_rounds_are_no_puzzles():
    state = found()[0][0]
    while state.table.in_round:
        state = RULES.apply_move(state, state.table.turn, legal(state)[0])
    exchanged = play(deal(), "give money skill", "give money skill")
    for each in (deal().state, exchanged.state, state):
        assert puzzles.find_puzzle(each) is None
