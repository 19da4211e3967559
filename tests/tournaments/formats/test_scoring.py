from fractions import Fraction
from statistics import fmean

import pytest

from boardgames.tournaments.formats.rounds import Round, Table
from boardgames.tournaments.formats.scoring import KNOCKOUT, ROUND_ROBIN, SWISS, standings
from tests.tournaments.formats.evenings import swiss_rounds


def won(*pairs, byes=()):
    return Round(tuple(Table(two, (1, 2)) for two in pairs), byes)


def ranks(kind, size, rounds):
    return {row.player: row.rank for row in standings(kind, range(size), rounds)}


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((2, 1), "0 1"),
        ((1, 1), "1/2 1/2"),
        ((1, 1, 3), "3/4 3/4 0"),
        ((4, 2, 1, 2), "0 1/2 1 1/2"),
        ((1, 2, 3, 4), "1 2/3 1/3 0"),
    ],
)
def test_a_table_gives_the_share_of_opponents_finished_ahead_of(places, points):
    assert Table(tuple(range(len(places))), places).points == tuple(map(Fraction, points.split()))


def test_a_table_with_no_result_gives_nothing():
    assert (Table((0, 1)).points, Table((0, 1), (1, 2), void=True).points) == (None, (0, 0))


@pytest.mark.parametrize(("kind", "points"), [(SWISS, 1), (ROUND_ROBIN, 0)])
def test_a_bye_adds_to_no_tie_break_and_a_missed_round_is_worth_nothing(kind, points):
    rows = {row.player: row for row in standings(kind, range(4), [won((0, 1), byes=(2,))])}
    assert (rows[2].points, rows[2].buchholz, rows[2].sonneborn_berger) == (points, 0, 0)
    assert rows[3].points == 0


@pytest.mark.parametrize(("size", "seats"), [(2, 2), (7, 2), (30, 2), (64, 2), (7, 3), (14, 4)])
def test_standings_equal_a_plain_count(size, seats):
    *_, (_, rounds, _) = swiss_rounds(size, size, 5, seats)
    met = {player: [] for player in range(size)}
    for table in (table for played in rounds for table in played.tables):
        place = dict(zip(table.players, table.places, strict=True))
        for one in place:
            others = [other for other in place if other != one]
            share = fmean((place[one] < place[o]) + (place[one] == place[o]) / 2 for o in others)
            met[one].append((0 if table.void else share, others))
    total = {p: sum(s for s, _ in met[p]) + sum(p in r.byes for r in rounds) for p in met}
    merit = {}
    for player, tables in met.items():
        means = [(share, fmean(total[other] for other in others)) for share, others in tables]
        sums = (total[player], sum(m for _, m in means), sum(s * m for s, m in means))
        merit[player] = tuple(round(one, 6) for one in sums)
    for row in standings(SWISS, range(size), rounds):
        sums = (row.points, row.buchholz, row.sonneborn_berger)
        assert tuple(round(float(one), 6) for one in sums) == merit[row.player]
        assert row.rank == 1 + sum(other > merit[row.player] for other in merit.values())


def test_a_round_robin_parts_those_level_by_their_own_results():
    rounds = [won((0, 1), (2, 3)), won((1, 2)), won((3, 0))]
    assert set(ranks(ROUND_ROBIN, 4, rounds).values()) == {1}
    rounds = [won((0, 1)), won((1, 2)), won((2, 3), (4, 0))]
    assert ranks(ROUND_ROBIN, 5, rounds) == {4: 1, 0: 1, 1: 3, 2: 4, 3: 5}


def test_a_knockout_ranks_by_the_round_reached_and_a_replay_settles_a_tie():
    final = Round((Table((0, 1), (1, 1)), Table((1, 0), (1, 2))))
    assert ranks(KNOCKOUT, 4, [won((0, 3), (1, 2)), final]) == {1: 1, 0: 2, 2: 3, 3: 3}
