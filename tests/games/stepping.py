"""Moves in any game, each by the lowest seat that is to move."""

from games.position import Event


def step(position, move):
    return position.apply(Event(position.to_move[0], move))


def play(position, *moves):
    for move in moves:
        position = step(position, move).position
    return position
