"""A position that a player gives for a match to begin from."""

from django.utils.translation import gettext as _

from boardgames.web.refusals import Invalid
from games.contract import Refused
from games.position import Position
from games.position_text import read_position
from games.registry import Game


def playable(game: Game, text: str) -> Position:
    """Or a refusal that says why no match can begin there."""
    try:
        position = read_position(game, text)
    except Refused as refused:
        raise Invalid(game.explain(refused), code="bad_position") from refused
    if position.over:
        refusal = _(
            "In this position the match is already over. Go back a move, and play from there."
        )
        raise Invalid(refusal, code="position_over")
    return position


def seat_to_move(position: Position) -> int:
    """The lowest, if several are. The first seat, if a deal must come first."""
    return min(position.to_move, default=0)
