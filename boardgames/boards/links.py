"""The analysis board's address, for any page that shows a position."""

from urllib.parse import parse_qsl, urlencode

from django.urls import reverse

from games.position import Position
from games.position_text import write_position
from games.registry import Game


def analysis_url(game: Game, position: Position | None = None) -> str | None:
    """None where the game has no notation. Never give it a position of a match in play."""
    if game.notation is None:
        return None
    board = reverse("analysis:board", args=[game.slug])
    if position is None:
        return board
    return f"{board}?{urlencode({'position': write_position(game, position)})}"


def pasted_query(typed: str) -> dict[str, str]:
    """People paste a position's whole link as readily as its notation. Empty for anything else."""
    query = dict(parse_qsl(typed.strip().partition("?")[2].partition("#")[0]))
    return query if "position" in query else {}
