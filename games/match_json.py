"""A match as a program is told of it. Its keys are a promise: add to them, and change none."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.position import Position
from games.registry import get_game

Status = Literal["waiting", "playing", "over", "cancelled"]


def about(field: str) -> Meta:
    """A field's description, for the API's reference."""
    return Meta(description=field)


class MatchJson(Struct, frozen=True):
    id: Annotated[str, about("As in the address of its page.")]
    game: Annotated[str, about("The game's slug.")]
    status: Annotated[Status, about("A table is `waiting` until its last seat is taken.")]
    revision: Annotated[int, about("Rises with every change. Of two answers, keep the higher.")]
    players: Annotated[Sequence[str | None], about("The names, by seat. Null for a free seat.")]
    seat: Annotated[int | None, about("Yours, counted from 0. Null for a spectator.")]
    to_move: Annotated[Sequence[int], about("The seats that may move now.")]
    version: Annotated[
        str, about("Send it with your move. Empty for a spectator, and before the start.")
    ]
    legal: Annotated[
        Sequence[str], about("Your moves in the game's notation. Empty unless you are to move.")
    ]
    view: Annotated[Struct, about("What your seat may see. Each game has a shape of its own.")]
    scores: Annotated[Sequence[int], about("By seat.")]
    winners: Annotated[
        Sequence[int], about("Seats. Empty until it is over, and where it has no winner.")
    ]
    seconds_left: Annotated[
        Sequence[float] | None, about("By seat. Null if it is untimed, or has not started.")
    ]
    pace: Annotated[str, about("`untimed`, seconds as in `180+2`, or days as in `3d`.")] = "untimed"


class NoView(Struct, frozen=True):
    """Before a match starts, or for a game that describes none."""


def view_json(position: Position, viewer: int | None) -> Struct:
    """It is made from the viewer's view, so it cannot hold a hidden card."""
    describe = get_game(position.rules.slug).view_json
    return describe(position.view(viewer)) if describe else NoView()
