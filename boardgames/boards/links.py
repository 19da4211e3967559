"""The analysis board's address, for any page that shows a position."""

from urllib.parse import urlencode

from django.urls import reverse

from games.position import Position
from games.registry import Game


def analysis_url(game: Game, position: Position | None = None) -> str | None:
    """None where the game has no notation. Never give it a position of a match in play."""
    if game.notation is None:
        return None
    board = reverse("analysis:board", args=[game.slug])
    if position is None:
        return board
    return f"{board}?{urlencode({'position': game.notation.write(position.state)})}"
