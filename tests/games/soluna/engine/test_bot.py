from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from boardgames.boards import tabletop
from games.minds import GRADES, LEVELS
from games.registry import get_game
from games.soluna.engine.bot import SolunaMind
from games.soluna.engine.solver import mover_wins, shape_of, successors
from games.soluna.rules import SolunaRules
from games.soluna.stacks import DISCS, after_lift, lifts
from games.soluna.state import SYMBOLS, Lift, Opening, State, View
from games.soluna.ui.board import SolunaBoard
from tests.games.soluna.positions import NAMES, WHOLE_ROUND, first_round, throw

MIND, RULES = SolunaMind(), SolunaRules()


@cache
def throws():
    return Counter(shape_of(sides) for sides in product(*DISCS))


@cache
def every_shape():
    shapes, fresh = set(), set(throws())
    while fresh:
        shapes |= fresh
        fresh = {after for shape in fresh for after, _ in successors(shape)} - shapes
    return sorted(shapes)


def table(*stacks):
    return State(1, False, turn=0, round=1, stacks=(*stacks, *[""] * (12 - len(stacks))))


def laid_out(shape):
    return table(*(SYMBOLS[n] * height for n, heights in enumerate(shape) for height in heights))


def chosen(state, level, seed=0):
    moves = RULES.legal_moves(state, state.turn)
    return MIND.choose(View(state, state.turn), moves, level, Random(seed))


def part_played(seed, stacks_left):
    random = Random(seed)
    state = table(*RULES.draw_deal(None, random))
    for _ in range(12 - stacks_left):
        after = RULES.apply_move(state, state.turn, random.choice(list(lifts(state.stacks))))
        state = state if after.round_over else after
    return state


def plain_winning_moves(state):
    """Every move tried through the rules, with no pruning, table or symmetry."""
    return [
        move
        for move in RULES.legal_moves(state, state.turn)
        if not plain_winning_moves(RULES.apply_move(state, state.turn, move))
    ]


def test_the_known_counts_of_positions():
    assert len(throws()) == 16
    assert len(every_shape()) == 1934
    assert sum(map(mover_wins, every_shape())) == 1334


def test_the_known_winning_openings():
    won = [shape for shape in throws() if mover_wins(shape)]
    assert {tuple(map(len, shape)) for shape in won} == {(1, 3, 4, 4), (4, 4, 4), (3, 4, 5)}
    assert (sum(throws()[shape] for shape in won), throws().total()) == (712, 4096)


def test_the_solver_moves_as_the_rules_do_in_every_position():
    for shape in every_shape():
        stacks = laid_out(shape).stacks
        made = Counter(shape_of(after_lift(stacks, lift)) for lift in lifts(stacks))
        assert made == dict(successors(shape))


def test_verdicts_agree_with_a_plain_search():
    results = set()
    for seed in range(45):
        state = part_played(seed, stacks_left=4 + seed % 3)
        moves, winning = RULES.legal_moves(state, state.turn), plain_winning_moves(state)
        for move in moves:
            verdict = MIND.judge(state, state.turn, move)
            assert verdict.exact
            assert (verdict.before, verdict.after) == (bool(winning), move in winning)
            assert Counter(verdict.best) == Counter(winning or moves)
            assert verdict.better in (winning if verdict.after < verdict.before else [None])
            results.add((verdict.before, verdict.after))
    assert results == {(1, 1), (1, 0), (0, 0)}


def share_of_replies_that_lose(stacks):
    replies = [mover_wins(shape_of(after_lift(stacks, lift))) for lift in lifts(stacks)]
    return Fraction(sum(replies), len(replies))


def test_level_4_keeps_every_won_round_and_sets_the_best_trap_in_every_lost_one():
    for seed, shape in enumerate(filter(successors, every_shape())):
        state = laid_out(shape)
        after = after_lift(state.stacks, chosen(state, 4, seed))
        if mover_wins(shape):
            assert not mover_wins(shape_of(after))
        else:
            others = (laid_out(other).stacks for other, _ in successors(shape))
            assert share_of_replies_that_lose(after) == max(map(share_of_replies_that_lose, others))


@pytest.mark.parametrize(
    ("letters", "right", "wrong"),
    [("SSSSMMMMTTTT", "start", "defer"), ("SSSMMMTTTCCC", "defer", "start")],
)
def test_the_chooser_always_has_one_winning_choice(letters, right, wrong):
    state = throw(first_round(*WHOLE_ROUND, next_round="loser-chooses"), letters).state
    kept, lost = (MIND.judge(state, state.turn, Opening(text)) for text in (right, wrong))
    assert (kept.before, kept.after, kept.best, kept.better) == (1, 1, (right,), None)
    assert (lost.before, lost.after, lost.best, lost.better) == (1, 0, (right,), right)
    assert chosen(state, 4) == right
    assert MIND.puzzle(state) is None


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_misses_the_last_move(level):
    state = table("SSS", "MMM", "SSSSSS")
    for seed in range(10):
        assert chosen(state, level, seed) in {Lift(0, 2), Lift(2, 0)}


def test_each_level_throws_away_fewer_rounds_than_the_one_below():
    won = [laid_out(shape) for shape in every_shape()[::5] if mover_wins(shape)]
    slips = [
        sum(mover_wins(shape_of(after_lift(state.stacks, chosen(state, level)))) for state in won)
        for level in LEVELS
    ]
    assert slips[0] > slips[1] > slips[2] > slips[3] == 0


def test_a_puzzle_has_one_winning_move_in_all_its_forms():
    puzzles = 0
    for seed in range(60):
        state = part_played(seed, stacks_left=5)
        winning, puzzle = plain_winning_moves(state), MIND.puzzle(state)
        forms = {shape_of(after_lift(state.stacks, move)) for move in winning}
        if len(forms) == 1 and len(winning) < len(list(lifts(state.stacks))):
            assert Counter(puzzle.solutions) == Counter(winning)
            puzzles += 1
        else:
            assert puzzle is None
    assert puzzles >= 5


def test_puzzles_of_every_grade_turn_up_and_can_be_drawn():
    grades = set()
    for seed in range(20):
        state = MIND.puzzle_start(Random(seed))
        assert state == MIND.puzzle_start(Random(seed))
        assert RULES.to_move(state) == (state.turn,)
        context = SolunaBoard().context(RULES.view(state, state.turn), NAMES)
        board = tabletop.draw(get_game("soluna"), context)
        assert board.count("data-piece=") == sum(map(bool, state.stacks))
        grades.add(MIND.puzzle(state).grade)
    assert grades == set(GRADES)


def test_a_middling_player_solves_fewer_puzzles_as_the_grade_rises():
    solved = {grade: [] for grade in GRADES}
    for seed, state in enumerate(map(laid_out, every_shape())):
        if puzzle := MIND.puzzle(state):
            solved[puzzle.grade].append(chosen(state, 2, seed) in puzzle.solutions)
    easy, medium, hard = (sum(tries) / len(tries) for tries in solved.values())
    assert easy > medium > hard
