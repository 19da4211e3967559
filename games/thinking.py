"""Asks a game's mind for a move. A `Question` holds all that a bot is given, and can be pickled."""

from dataclasses import dataclass
from random import Random
from typing import Any, Self

from games.position import Position
from games.registry import get_game


@dataclass(frozen=True)
class Question:
    slug: str
    view: Any
    moves: tuple[Any, ...]
    level: int
    seed: int

    @classmethod
    def of(cls, position: Position, seat: int, level: int, seed: int) -> Self:
        """For a seat that is to move."""
        moves = tuple(position.rules.legal_moves(position.state, seat))
        return cls(position.rules.slug, position.view(seat), moves, level, seed)


def answer(question: Question) -> str:
    """The move, in notation."""
    game = get_game(question.slug)
    assert game.mind is not None
    move = game.mind.choose(question.view, question.moves, question.level, Random(question.seed))
    return game.rules.write_move(move)
