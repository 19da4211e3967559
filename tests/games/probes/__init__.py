"""What the contract suite must know of each game: one module for each, named by its slug.

`MOVES` lists, in canonical notation, every move that can be legal and some that never are.
`check_pieces(steps)` asserts that a whole match conserves the game's pieces.
`disguises(events, viewer)`, for a game with secrets, yields beginnings of the match that differ
only in what is hidden from the viewer. The suite drops those that the rules refuse.
"""

from importlib import import_module


def probe_for(game):
    return import_module(f"{__name__}.{game.slug}")
