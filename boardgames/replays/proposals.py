"""A move that was not played, drawn on the board as if its player had selected it."""

from dataclasses import dataclass, replace
from typing import Self

from boardgames.boards.marks import Marks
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
        if not (self.choice.picks and table.redraw):
            return table
        return replace(table, board=table.redraw(marks=Marks(self.choice.picks, self.choice.marks)))
