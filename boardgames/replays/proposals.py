"""A move that was not played, drawn on the board as if its player had selected it."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from html import escape
from typing import Self

from django.utils.safestring import mark_safe

from boardgames.boards.tabletop import Tabletop
from games.position import Position
from games.presentation import Choice
from games.registry import Game


@dataclass(frozen=True)
class Proposal:
    position: Position
    seat: int
    choice: Choice

    @classmethod
    def of(cls, game: Game, position: Position, seat: int, move: str) -> Self:
        [choice] = game.board.choices(position.view(seat), [game.rules.read_move(move)])
        return cls(position, seat, choice)

    def drawn_on(self, table: Tabletop) -> Tabletop:
        """With the attributes that static/js/board/selection.js would set."""
        board = str(table.board)
        for key, times in Counter(self.choice.picks).items():
            board = _set(board, key, f'aria-pressed="true" data-picked="{times}"')
        for pair in self.choice.marks if self.choice.picks else ():
            key, mark = pair.split(":")
            board = _set(board, key, f'data-mark="{escape(mark)}"')
        return replace(table, board=mark_safe(board))


def _set(board: str, key: str, attributes: str) -> str:
    # A player's name cannot match, since its quotation marks are escaped.
    spot = f'data-(?:piece|spot)="{re.escape(escape(key))}"'
    return re.sub(spot, lambda found: f"{found[0]} {attributes}", board, count=1)
