"""Moves to explain, and the rules' own account of a line, for the tests of each coach."""

from random import Random

from games.coaching import say
from games.position import Position
from tests.games.random_play import NAMES, random_steps


def decisions(game, seats, count, fits=lambda state: True, matches=12):
    """Seeded positions of random play: each with a seat to move, and two of its moves."""
    random = Random(count)
    positions = [
        step.position
        for step in random_steps(game, seats, matches)
        if step.position.to_move and fits(step.position.state)
    ]
    choices = [each for each in positions if len(each.legal_moves(each.to_move[0])) > 1]
    for position in random.sample(choices, count):
        seat = position.to_move[0]
        yield position, seat, *random.sample(position.legal_moves(seat), 2)


def replayed(position, line):
    """The state before each move and after the last. The rules refuse a line that is illegal."""
    states = [position.state]
    for event in line:
        assert event.seat is not None
        position = position.apply(event).position
        states.append(position.state)
    return states


def sides(position, explanation):
    """Each side's notes, with its line and the states along it."""
    for notes, line in (
        (explanation.why_not, explanation.punishment),
        (explanation.why, explanation.winning_line),
    ):
        yield notes, line, replayed(position, line)


def following(rules, state):
    [seat] = rules.to_move(state)
    return [rules.apply_move(state, seat, move) for move in rules.legal_moves(state, seat)]


def set_up(game, text):
    return Position(game.rules, game.notation.read(text))


def worded(game, notes):
    """As seat 0 reads them. Every other viewer's sentence must be whole too."""
    for note in notes:
        for viewer in (None, 0, 1):
            sentence = say(game, note, NAMES, viewer)
            assert sentence.endswith(".")
            assert "%(" not in sentence
    return " ".join(say(game, note, NAMES, 0) for note in notes)
