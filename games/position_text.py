"""From a line of text to a `Position` and back, for any game. `game.explain` words a refusal."""

from games.contract import Illegal, Options
from games.position import Position
from games.position_notation import AnyPositionNotation
from games.position_words import check_length
from games.registry import Game


def read_position(game: Game, text: str) -> Position:
    """Raise `Unreadable`, or `Illegal` for an impossible position or a game with no notation."""
    notation = _notation(game)
    check_length(text)
    return Position(game.rules, notation.read(text))


def write_position(game: Game, position: Position) -> str:
    """In canonical form. It shows every hand."""
    return _notation(game).write(position.state)


def options_of(game: Game, position: Position) -> Options:
    return _notation(game).options(position.state)


def _notation(game: Game) -> AnyPositionNotation:
    if game.notation is None:
        raise Illegal("no-notation", game=game.title)
    return game.notation
