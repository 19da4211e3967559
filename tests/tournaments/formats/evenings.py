"""Seeded events, in which people come and go."""

from dataclasses import replace
from random import Random

from boardgames.tournaments.formats import swiss


def decided(paired, chance, *, ties=True):
    tables = []
    for table in paired.tables:
        count = len(table.players)
        scores = chance.choices(range(6), k=count) if ties else chance.sample(range(count), count)
        places = tuple(1 + sum(other > own for other in scores) for own in scores)
        tables.append(replace(table, places=places, void=ties and chance.random() < 0.05))
    return replace(paired, tables=tuple(tables))


def swiss_rounds(seed, size, length, seats=2, away=0.15, apart=()):
    """For each round: who is present, the rounds before it, and how it is paired."""
    chance, rounds = Random(seed), []
    for _ in range(length):
        present = [player for player in range(size) if chance.random() >= away]
        paired = swiss.pair(present, rounds, seats, apart)
        yield present, list(rounds), paired
        rounds.append(decided(paired, chance))
