from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from games.lessons import LEARNER, TUTOR
from games.position import Event, Position
from games.registry import all_games, get_game
from games.soluna.ui import lesson as soluna
from games.teatime.ui import lesson as teatime
from games.yellowhouse.ui import lesson as yellowhouse

TASKS = [
    pytest.param(game, task, id=f"{game.slug}-{number}")
    for game in all_games()
    if game.lesson
    for number, task in enumerate(game.lesson.tasks, start=1)
]


def start_of(slug, task):
    game = get_game(slug)
    return game.lesson.position(game.rules, task.history)


def outcome(slug, task, move):
    game = get_game(slug)
    events = (*task.history, Event(LEARNER, move), *task.response_to(move).sequel)
    return game.lesson.position(game.rules, events)


def after(position, move):
    return position.apply(Event(position.to_move[0], move)).position


@cache
def learner_wins(position):
    """Whether the learner leads at the round's end, if both play perfectly."""
    if not position.to_move:
        return position.scores[LEARNER] > position.scores[TUTOR]
    (seat,) = position.to_move
    results = (learner_wins(after(position, move)) for move in position.legal_moves(seat))
    return any(results) if seat == LEARNER else all(results)


@pytest.mark.parametrize(("game", "task"), TASKS)
def test_a_task_is_solvable_and_answers_every_legal_move(game, task):
    moves = start_of(game.slug, task).legal_moves(LEARNER)
    assert {task.response_to(move) for move in moves} == set(task.responses)
    assert any(response.solves for response in task.responses)
    for move in moves:
        outcome(game.slug, task, move)  # Raises if the sequel is illegal.


@pytest.mark.parametrize(("game", "task"), TASKS)
def test_a_task_is_short_enough_for_a_phone(game, task):
    texts = [f"{task.title} {task.text}", *(str(each.text) for each in task.responses)]
    assert max(map(len, texts)) <= 115


@pytest.mark.parametrize(
    ("slug", "task"),
    [
        ("soluna", soluna.LAST_MOVE),
        ("soluna", soluna.LOOK_AHEAD),
        ("soluna", soluna.FINISH),
        ("teatime", teatime.LAST_CARD),
        ("yellowhouse", yellowhouse.LEAD),
        ("yellowhouse", yellowhouse.LAST_CARD),
    ],
)
def test_an_ending_praises_exactly_the_winning_moves(slug, task):
    position = start_of(slug, task)
    for move in position.legal_moves(LEARNER):
        solves = task.response_to(move).solves
        assert learner_wins(after(position, move)) == solves, move
        if not solves:
            assert not learner_wins(outcome(slug, task, move)), move


def test_the_low_lead_wins_whatever_the_tutor_holds():
    position = start_of("yellowhouse", yellowhouse.LEAD)
    own, other = position.state.hands
    table = position.state.table
    unseen = [7 - sum(seen) for seen in zip(own, table.played(0), table.played(1), strict=True)]
    hands = [h for h in product(*(range(n + 1) for n in unseen)) if sum(h) == sum(other)]
    assert other in hands
    for hand in hands:
        guess = Position(position.rules, replace(position.state, hands=(own, hand)))
        assert learner_wins(after(guess, "claim inspiration")), hand


@pytest.mark.parametrize(
    ("task", "move", "stacks"),
    [
        (soluna.LAST_MOVE, "l>g", {"S3", "M4", "T5"}),
        (soluna.LOOK_AHEAD, "l>k", {"S6", "M4", "M2"}),
        (soluna.LOOK_AHEAD, "d>k", {"S7", "M5"}),
        (soluna.LOOK_AHEAD, "j>l", {"S7", "M5"}),
        (soluna.LOOK_AHEAD, "k>l", {"S8", "M4"}),
    ],
)
def test_soluna_names_the_stacks_that_are_left(task, move, stacks):
    left = outcome("soluna", task, move).state.stacks
    assert {f"{stack[-1]}{len(stack)}" for stack in left if stack} == stacks


@pytest.mark.parametrize(
    ("move", "gain"), [("c1-c2", 8), ("c2", 4), ("b1-c2", 0), ("b1-d3", -4), ("b3", -4)]
)
def test_tea_time_prices_a_collision_rightly(move, gain):
    before = start_of("teatime", teatime.COLLISION)
    assert after(before, move).scores[LEARNER] - before.scores[LEARNER] == gain


def test_tea_time_ends_as_told_and_greed_loses():
    position = start_of("teatime", teatime.LAST_CARD)
    assert position.scores[LEARNER] < position.scores[TUTOR]
    assert max(position.legal_moves(LEARNER), key=lambda m: after(position, m).scores[0]) == "b1"
    assert outcome("teatime", teatime.LAST_CARD, "a1-b1").scores == (27, 26)


@pytest.mark.parametrize(
    ("task", "move", "levels", "hand"),
    [
        (yellowhouse.GIFT, "give money money", (3, 1, 2, 2), (2, 3, 3, 4)),
        (yellowhouse.CLAIM, "claim money", (3, 1, 4, 2), (1, 3, 3, 4)),
        (yellowhouse.STRENGTHEN, "strengthen skill", (3, 1, 4, 5), (1, 3, 3, 0)),
        (yellowhouse.SUPPORT, "strengthen passion support", (3, 1, 6, 5), (1, 2, 1, 0)),
    ],
)
def test_the_yellow_house_names_the_levels_and_cards(task, move, levels, hand):
    state = outcome("yellowhouse", task, move).state
    assert (state.table.levels, state.hands[LEARNER]) == (levels, hand)
