from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games.minds import GRADES, LEVELS
from games.teatime.cards import EMPTY, points
from games.teatime.engine.bot import TeaTimeMind
from games.teatime.engine.duel import Duel
from games.teatime.engine.forecast import expected_points, forecast
from games.teatime.engine.symmetry import same_move
from games.teatime.rules import TeaTime
from tests.games.teatime.positions import first_round, last_turn

RULES, MIND = TeaTime(), TeaTimeMind()


def legal(state):
    return RULES.legal_moves(state, state.mover)


def after(state, move):
    """Without the notes on earlier moves, so that equal positions compare equal."""
    moved = RULES.apply_move(state, state.mover, move)
    return replace(moved, last=None, previous=None, turns=min(moved.turns, 2))


def choose(state, level, seed=0):
    return MIND.choose(RULES.view(state, state.mover), legal(state), level, Random(seed))


def judge(state, move):
    return MIND.judge(state, state.mover, RULES.read_move(move) if isinstance(move, str) else move)


def written(moves):
    return {RULES.write_move(move) for move in moves}


def cards_left(state):
    return len(state.grid) - state.grid.count(EMPTY)


def random_match(seed, seats=2):
    random = Random(seed)
    state = RULES.setup(seats, seed % seats, {})
    while not state.over:
        if state.cleared:
            state = RULES.apply_deal(state, RULES.draw_deal(state, random))
        yield state
        state = RULES.apply_move(state, state.mover, random.choice(legal(state)))


def part_played(seed, round=5, cards=6):
    return next(s for s in random_match(seed) if s.round == round and cards_left(s) <= cards)


def thinned_deal(seed):
    """A last round that nobody has opened, on a grid small enough for the plain search."""
    random, state = Random(seed), part_played(seed, cards=12)
    kept = random.sample(range(12), 5)
    grid = "".join(card if cell in kept else EMPTY for cell, card in enumerate(state.grid))
    return replace(state, grid=grid, collections=(state.collections[0],) * 2)


def plain_values(state, worth):
    """Each move's worth to the mover, by an unpruned search on the real rules."""

    @cache
    def value(now):
        if now.cleared:
            return worth(now)
        values = [value(after(now, move)) for move in legal(now)]
        return max(values) if now.mover == state.mover else min(values)

    return {move: value(after(state, move)) for move in legal(state)}


def plain_winning(state):
    values = plain_values(state, lambda end: state.mover in end.winners)
    return [move for move, wins in values.items() if wins]


def second_turn(seed):
    state = thinned_deal(seed)
    return after(state, legal(state)[0])


@pytest.mark.parametrize("position", [part_played, thinned_deal, second_turn])
def test_last_round_verdicts_agree_with_a_plain_search(position):
    open_contests = 0
    for seed in range(20):
        state = position(seed)
        winning, moves = plain_winning(state), legal(state)
        open_contests += 0 < len(winning) < len(moves)
        for move in moves:
            verdict = judge(state, move)
            assert verdict.exact
            assert (verdict.before, verdict.after) == (bool(winning), move in winning)
            assert list(verdict.best) == (winning or moves)
            assert verdict.better in (winning if verdict.after < verdict.before else [None])
        assert choose(state, 4, seed) in (winning or moves)
    assert open_contests >= 2


@pytest.mark.parametrize("seed", range(8))
def test_an_earlier_round_is_solved_for_the_greatest_forecast_lead(seed):
    state = part_played(seed, round=1 + seed % 4)
    outlook = forecast(state)

    def lead(end):
        totals = [
            sum(table[count] for table, count in zip(outlook.characters, held, strict=True))
            + outlook.alice * (seat == end.alice)
            for seat, held in enumerate(end.collections)
        ]
        return totals[state.mover] - totals[1 - state.mover]

    leads = plain_values(state, lead)
    best, found = Duel(state).best(legal(state), 0.01)
    most = pytest.approx(max(leads.values()), abs=0.011)
    assert found == most
    assert all(leads[move] == most for move in best)


def test_a_lost_position_lists_every_move():
    verdict = judge(last_turn("HC", ("", "RRRRR")).state, "a1")
    assert (verdict.before, verdict.better) == (0, None)
    assert written(verdict.best) == {"a1", "b1", "a1-b1"}


@pytest.mark.parametrize(("alice", "held", "result"), [(0, ("", ""), 1), (1, ("h", "C"), 0)])
def test_alice_breaks_a_tie(alice, held, result):
    state = last_turn("H", held, alice).state
    assert after(state, legal(state)[0]).scores == (30, 30)
    assert judge(state, "a1").after == result


@pytest.mark.parametrize("seats", RULES.seat_counts)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_legally_from_a_rounds_opening_to_its_end(seats, level):
    states = list(random_match(level, seats))
    for state in states if level < 4 else [*states[:2], *states[-5:]]:
        assert choose(state, level) in legal(state)


@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_answers_do_not_depend_on_what_was_asked_before(seats):
    states = list(random_match(3, seats))[3::20]

    def answers(state):
        return [choose(state, level, 7) for level in LEVELS], judge(state, legal(state)[0])

    expected_points.cache_clear()
    forwards = [answers(state) for state in states]
    assert [answers(state) for state in reversed(states)] == forwards[::-1]


@pytest.mark.parametrize("seats", RULES.seat_counts)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_completes_a_set_that_wins_the_match(seats, level):
    state = last_turn("HHH", ("HH", *[""] * (seats - 1))).state
    assert RULES.write_move(choose(state, level)) == "a1-c1"


def test_a_lone_card_is_less_of_a_burden_while_copies_are_to_come():
    assert [expected_points(2, 0)[count] for count in (0, 1, -3)] == [5, 1, points(3)]
    early = expected_points(2, 8)
    assert early[1] == pytest.approx(early[-1])
    assert abs(early[0] - early[1]) < 1 < early[4] - early[3]


def test_an_estimate_for_two_is_steady_from_one_move_to_the_next():
    state = part_played(1, round=3, cards=10)
    move = legal(state)[0]
    following = after(state, move)
    first, second = judge(state, move), judge(following, legal(following)[0])
    assert not first.exact
    assert first.after == pytest.approx(1 - second.before, abs=0.01)


@pytest.mark.parametrize("seats", RULES.seat_counts)
def test_an_estimate_blames_a_clear_loss_and_not_the_best_move(seats):
    late = last_turn("HHH.hhh", ("HH", *["CC"] * (seats - 1))).state
    state = replace(late, round=late.round - 1, to_come=(0, 2, 2, 2, 3, 3))
    blunder = judge(state, "a2")
    assert blunder.after < blunder.before
    assert RULES.write_move(blunder.better) == "a1-c1"
    assert judge(state, blunder.better).better is None


def test_puzzles_are_proved_and_come_in_every_grade():
    grades = set()
    for seed in (0, 1, 2, 3, 5):
        state = MIND.puzzle_start(Random(seed))
        puzzle = MIND.puzzle(state)
        grades.add(puzzle.grade)
        assert list(puzzle.solutions) == plain_winning(state) != legal(state)
    assert grades == set(GRADES)


def test_mirror_images_of_the_solution_all_count():
    state = last_turn("HH", ("h", "C")).state
    assert written(plain_winning(state)) == {"a1", "b1"}
    assert written(MIND.puzzle(state).solutions) == {"a1", "b1"}


def test_like_cards_with_unlike_neighbours_are_different_moves():
    state = last_turn("HC.H", ("", "")).state
    assert not same_move(state, RULES.read_move("a1"), RULES.read_move("d1"))


@pytest.mark.parametrize(
    "state",
    [
        pytest.param(first_round().state, id="early round"),
        pytest.param(last_turn("HHH", ("HH", "", "")).state, id="three players"),
        pytest.param(last_turn("HC", ("RRRRR", "")).state, id="every move wins"),
        pytest.param(last_turn("HC", ("", "RRRRR")).state, id="no move wins"),
        pytest.param(last_turn("HHH", ("HHHH", "RRRRR"), alice=0).state, id="two ways to win"),
        pytest.param(last_turn("", ("", "")).state, id="over"),
    ],
)
def test_other_positions_are_not_puzzles(state):
    assert MIND.puzzle(state) is None
