"""Whether two moves differ only by symmetry."""

from games.teatime.cards import ALICE, EMPTY
from games.teatime.grid import Layout, Line
from games.teatime.state import State


def same_move(state: State, one: Line, other: Line) -> bool:
    """Whether they take the same cards, and leave the same cards joined by the same lines.

    That covers a mirrored or turned grid, and also like cards that lie apart from the rest.
    """
    grids = [_grid_after(state, move) for move in (one, other)]
    if sorted(grids[0]) != sorted(grids[1]):
        return False
    lines, other_lines = (_lines(state.layout, grid) for grid in grids)
    cells = [cell for cell, card in enumerate(grids[0]) if card != EMPTY]

    def extends(images: dict[int, int]) -> bool:
        for line in lines:
            if line <= images.keys() and frozenset(map(images.get, line)) not in other_lines:
                return False
        if len(images) == len(cells):
            return True
        cell = cells[len(images)]
        return any(
            extends({**images, cell: image})
            for image, card in enumerate(grids[1])
            if card == grids[0][cell] and image not in images.values()
        )

    return len(lines) == len(other_lines) and extends({})


def _grid_after(state: State, move: Line) -> str:
    taken, left_behind = state.layout.lines[move], EMPTY if state.turns else ALICE
    return "".join(left_behind if cell in taken else card for cell, card in enumerate(state.grid))


def _lines(layout: Layout, grid: str) -> set[frozenset[int]]:
    return {
        frozenset(cells)
        for cells in layout.lines.values()
        if all(grid[cell] != EMPTY for cell in cells)
    }
