"""The grid's geometry: its size for each number of players, its cells and its lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

LONGEST_LINE = 3
DIRECTIONS = ((0, 1), (1, -1), (1, 0), (1, 1))


class Cell(NamedTuple):
    """Counted from 0 at the top left, so that cells sort in reading order."""

    row: int
    column: int

    @property
    def name(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


class Line(NamedTuple):
    """A move: its two ends in reading order, which for a single card are the same cell."""

    start: Cell
    end: Cell

    @property
    def is_straight(self) -> bool:
        down, across = self.end.row - self.start.row, abs(self.end.column - self.start.column)
        return down == 0 or across in (0, down)


@dataclass(frozen=True)
class Layout:
    rows: int
    columns: int
    rounds: int
    copies: int
    """How many cards of each character the deck holds."""

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(Cell(row, col) for row in range(self.rows) for col in range(self.columns))

    @cached_property
    def lines(self) -> Mapping[Line, tuple[int, ...]]:
        """Every line of one to three cells, with the indexes in `cells` that it covers."""
        index = {cell: number for number, cell in enumerate(self.cells)}
        lines = {}
        for start in self.cells:
            for down, across in DIRECTIONS:
                covered: tuple[int, ...] = ()
                for step in range(LONGEST_LINE):
                    end = Cell(start.row + step * down, start.column + step * across)
                    if end not in index:
                        break
                    covered += (index[end],)
                    lines[Line(start, end)] = covered
        return dict(sorted(lines.items()))


LAYOUTS = {
    2: Layout(rows=3, columns=4, rounds=5, copies=10),
    3: Layout(rows=4, columns=4, rounds=3, copies=8),
    4: Layout(rows=4, columns=5, rounds=3, copies=10),
}


def lies_mirrored(cell: Cell) -> bool:
    """The sides alternate like a chessboard, with the top left card normal."""
    return (cell.row + cell.column) % 2 == 1
