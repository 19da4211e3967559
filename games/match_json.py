"""A match as a program is told of it. Its keys are a promise: add to them, and change none."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.position import Position
from games.registry import get_game

Status = Literal["waiting", "playing", "over", "cancelled"]


class MatchJson(Struct, frozen=True):
    id: str
    game: str
    status: Status
    revision: int
    players: Sequence[str | None]
    seat: int | None
    to_move: Sequence[int]
    version: str
    legal: Sequence[str]
    view: Struct
    scores: Sequence[int]
    winners: Sequence[int]
    seconds_left: Sequence[float] | None


class NoView(Struct, frozen=True):
    """Before a match starts, or for a game that describes none."""


def view_json(position: Position, viewer: int | None) -> Struct:
    """It is made from the viewer's view, so it cannot hold a hidden card."""
    describe = get_game(position.rules.slug).view_json
    return describe(position.view(viewer)) if describe else NoView()
