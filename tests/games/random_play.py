"""Seeded random matches of every registered game, for each of its seat counts."""

import json
from functools import cache
from random import Random

import pytest

from games.position import Event, Position
from games.record import Record
from games.registry import all_games

NAMES = ("north", "south", "east", "west")
MAX_EVENTS = 2000

every_table = pytest.mark.parametrize(
    ("game", "seats"),
    [
        pytest.param(game, seats, id=f"{game.slug}-{seats}")
        for game in all_games()
        for seats in game.rules.seat_counts
    ],
)


@cache
def random_match(game, seats, seed):
    """A record and its steps. Successive seeds go through each option's values."""
    random = Random(f"{game.slug} {seats} {seed}")
    options = {
        option.name: option.values[
            (option.values.index(option.default) + seed) % len(option.values)
        ]
        for option in game.rules.options
    }
    first = seed % seats
    position = Position.start(game.rules, seats, first, options)
    steps = []
    while not position.over and len(steps) < MAX_EVENTS:
        steps.append(position.apply(random_event(position, random)))
        position = steps[-1].position
    events = tuple(step.event for step in steps)
    return Record(game, NAMES[:seats], options, first, events), steps


def random_event(position, random):
    if position.needs_deal:
        return position.draw_deal(random)
    seat = random.choice(position.to_move)
    return Event(seat, random.choice(position.legal_moves(seat)))


def random_matches(game, seats, count):
    return [random_match(game, seats, seed) for seed in range(count)]


def random_steps(game, seats, matches):
    return [step for _, steps in random_matches(game, seats, matches) for step in steps]


def as_bytes(record):
    return json.dumps(record.to_json()).encode()
