"""Asks a game's mind for a move. A `Question` holds all that a bot is given, and can be pickled."""

from dataclasses import dataclass
from random import Random
from typing import Any, Self

from games import coaching, even
from games.contract import Note
from games.position import Position
from games.registry import get_game


@dataclass(frozen=True)
class Question:
    slug: str
    view: Any
    moves: tuple[Any, ...]
    level: float
    """One of `LEVELS`, or for the even bot anything from 0 to the highest."""
    seed: int

    @classmethod
    def of(cls, position: Position, seat: int, level: float, seed: int) -> Self:
        """For a seat that is to move."""
        moves = tuple(position.rules.legal_moves(position.state, seat))
        return cls(position.rules.slug, position.view(seat), moves, level, seed)


def answer(question: Question) -> str:
    """The move, in notation."""
    game = get_game(question.slug)
    assert game.mind is not None
    random = Random(question.seed)
    move = even.choose(game.mind, question.view, question.moves, question.level, random)
    return game.rules.write_move(move)


def answer_with_reason(question: Question) -> tuple[str, tuple[Note, ...]]:
    """A hint: the move, and what is good about it."""
    move = answer(question)
    return move, coaching.reason_for(question.slug, question.view, move)
