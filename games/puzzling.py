"""Asks a game's mind for puzzles, and for their defence. Questions and answers can be pickled."""

from dataclasses import dataclass
from random import Random
from typing import Any

from games.minds import LEVELS, AnyMind
from games.position import Event, Position
from games.registry import Game, all_games, get_game
from games.thinking import Question, answer

STARTS_PER_SEARCH = 12
"""A search is short, so that other work gets its turn in between."""


@dataclass(frozen=True)
class Found:
    state: Any
    grade: int
    solutions: tuple[str, ...]


@dataclass(frozen=True)
class Defence:
    moves: tuple[Event, ...]
    winning: tuple[str, ...]
    """Every move that then keeps the win: none, once the puzzle is played out."""


def puzzle_games() -> list[Game]:
    return [game for game in all_games() if game.mind and game.mind.sets_puzzles]


def search(slug: str, grade: int, count: int, seed: int) -> list[Found]:
    """Up to `count` puzzles of the grade, with those of other grades that turn up on the way."""
    rules, mind, random = get_game(slug).rules, _mind(slug), Random(seed)
    found: list[Found] = []
    for _ in range(STARTS_PER_SEARCH):
        state = mind.puzzle_start(random)
        if puzzle := mind.puzzle(state):
            found.append(Found(state, puzzle.grade, tuple(map(rules.write_move, puzzle.solutions))))
        if sum(each.grade == grade for each in found) == count:
            break
    return found


def defend(slug: str, state: Any, solver: int, seed: int) -> Defence:
    """The strongest bot's moves, until the solver's turn or the end. No proof reaches a deal."""
    rules = get_game(slug).rules
    position, moves = Position(rules, state), []
    while position.to_move and solver not in position.to_move:
        seat = position.to_move[0]
        step = position.apply(Event(seat, answer(Question.of(position, seat, LEVELS[-1], seed))))
        moves.append(step.event)
        position = step.position
    if not position.to_move:
        return Defence(tuple(moves), ())
    any_move = rules.legal_moves(position.state, solver)[0]
    verdict = _mind(slug).judge(position.state, solver, any_move)
    if not (verdict.exact and verdict.before == 1):
        raise ValueError(f"The mind of {slug} no longer proves this win: {position.state}")
    return Defence(tuple(moves), tuple(map(rules.write_move, verdict.best)))


def _mind(slug: str) -> AnyMind:
    mind = get_game(slug).mind
    assert mind is not None
    return mind
