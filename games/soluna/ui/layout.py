"""A position's stacks as the template draws them."""

from collections import Counter

from msgspec import Struct

from games.presentation import gettext as _
from games.presentation import once_a_language
from games.soluna.state import PLACES, LastLift, Stack, Stacks, State
from games.soluna.ui.wording import stack_name

COLUMNS, ROWS = 4, 3
FOOT = 0.67
"""How far down its cell a stack stands."""
DISC_THICKNESS = 11
"""In the units of `pieces.svg`, where a disc is 100 wide."""
MOST_RISE = 55
"""Taller stacks are drawn with thinner discs, so that none hides the stack behind it."""


class Pile(Struct, frozen=True):
    """A stack's drawing. Each disc is its symbol and its offset."""

    height: int
    name: str
    resting: tuple[tuple[str, str], ...]
    landed: tuple[tuple[str, str], ...]
    """The top discs, which the last move brought."""


class Place(Struct, frozen=True):
    key: str
    pile: Pile | None
    label: str = ""
    stuck: bool = False
    """Whether the stack fits on no other."""
    left: bool = False
    """Whether the last move lifted a stack from here."""
    came_from: str = ""


def pile(stack: Stack, landed: int = 0) -> Pile:
    height = len(stack)
    step = min(DISC_THICKNESS, MOST_RISE / max(height - 1, 1))
    discs = tuple((symbol, f"{-level * step:.1f}") for level, symbol in enumerate(stack))
    resting = height - landed
    return Pile(height, stack_name(stack), discs[:resting], discs[resting:])


def places(state: State) -> tuple[Place, ...]:
    return _places(state.stacks, state.last)


@once_a_language
def _places(stacks: Stacks, last: LastLift | None) -> tuple[Place, ...]:
    """Asked for four times a move: drawn and read out, for each player."""
    heights = Counter(map(len, stacks))
    symbols = Counter(stack[-1:] for stack in stacks)
    return tuple(
        _place(
            index,
            stack,
            heights[len(stack)] == symbols[stack[-1:]] == 1,
            last if last and index in (last.source, last.target) else None,
        )
        for index, stack in enumerate(stacks)
    )


@once_a_language
def _place(index: int, stack: Stack, stuck: bool, last: LastLift | None) -> Place:
    """`last` is given only where it left or reached this place."""
    key = PLACES[index]
    if not stack:
        return Place(key, None, left=last is not None)
    label = _("%(place)s: %(stack)s, just moved") if last else _("%(place)s: %(stack)s")
    shown = pile(stack, last.height if last else 0)
    # A capital, so that a screen reader does not take the place "a" for an article.
    label %= {"place": key.upper(), "stack": shown.name}
    return Place(key, shown, label, stuck, came_from=PLACES[last.source] if last else "")


def trail(last: LastLift) -> dict[str, str]:
    """The ends of a line from the place that the last move left to the one that it reached."""
    (x1, y1), (x2, y2) = _foot(last.source), _foot(last.target)
    return {"x1": x1, "y1": y1, "x2": x2, "y2": y2}


def _foot(place: int) -> tuple[str, str]:
    row, column = divmod(place, COLUMNS)
    return f"{(column + 0.5) / COLUMNS:.1%}", f"{(row + FOOT) / ROWS:.1%}"
