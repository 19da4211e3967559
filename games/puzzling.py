"""Asks a game's mind for puzzles, and for their defence. Questions and answers can be pickled."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.coaching import explain, reason_for
from games.contract import Note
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
    """The defence's moves, until the solver's turn or the end. No proof reaches a deal."""
    position, moves = Position(get_game(slug).rules, state), []
    while position.to_move and solver not in position.to_move:
        seat = position.to_move[0]
        step = position.apply(Event(seat, _reply(position, seat, seed)))
        moves.append(step.event)
        position = step.position
    if not position.to_move:
        return Defence(tuple(moves), ())
    if not (winning := sure_moves(position, solver)):
        raise ValueError(f"The mind of {slug} no longer proves this win: {position.state}")
    return Defence(tuple(moves), winning)


def sure_moves(position: Position, seat: int) -> tuple[str, ...]:
    """The moves that are proved to win on what the seat can know."""
    rules, state = position.rules, position.state
    winning = _mind(rules.slug).sure_moves(state, seat, rules.legal_moves(state, seat))
    return tuple(map(rules.write_move, winning))


def sift(played: Sequence[tuple[Position, Event]]) -> list[tuple[str, ...]]:
    """For each move, the sure wins that it passed over. None, if it was one itself."""
    found = []
    for position, move in played:
        assert move.seat is not None
        winning = sure_moves(position, move.seat)
        found.append(() if move.text in winning else winning)
    return found


def why(position: Position, seat: int, move: str, solutions: Sequence[str]) -> tuple[Note, ...]:
    """What a coach says for a solution, if that is proved on what the solver could know."""
    if position.rules.has_secrets:  # An explanation would rest on the one hand that was held.
        return reason_for(position.rules.slug, position.view(seat), move)
    wrong = next((each for each in position.legal_moves(seat) if each not in solutions), move)
    explanation = explain(position, seat, wrong, move)
    return explanation.why if explanation.why_basis == "proof" else ()


def _reply(position: Position, seat: int, seed: int) -> str:
    rules = position.rules
    if (move := _mind(rules.slug).defence(position.state)) is not None:
        return rules.write_move(move)
    return answer(Question.of(position, seat, LEVELS[-1], seed))


def _mind(slug: str) -> AnyMind:
    mind = get_game(slug).mind
    assert mind is not None
    return mind
