from collections import Counter
from itertools import combinations
from random import Random

import pytest

from boardgames.tournaments.formats import knockout, round_robin, swiss
from boardgames.tournaments.formats.rounds import Round, Table
from boardgames.tournaments.formats.scoring import KNOCKOUT, points, standings
from tests.tournaments.formats.evenings import decided, swiss_rounds


def groups_of(paired):
    return [*(table.players for table in paired.tables), *((one,) for one in paired.byes)]


def meetings(groups):
    return Counter(two for group in groups for two in combinations(sorted(group), 2))


def seatings(players, sizes):
    """Every way to seat them at tables of these sizes."""
    if not players:
        yield []
    for size in set(sizes):
        others = list(sizes)
        others.remove(size)
        for company in combinations(players[1:], size - 1):
            rest = [player for player in players[1:] if player not in company]
            for more in seatings(rest, others):
                yield [(players[0], *company), *more]


def faults(groups, present, rounds, apart):
    """Worst first: repeats, a second bye, blocks, a bye high up, and unequal scores."""
    met = meetings(group for played in rounds for group in groups_of(played))
    score, together = points(rounds, bye=1), meetings(groups)
    resting = [group[0] for group in groups if len(group) == 1]
    lowest_first = sorted(present, key=lambda player: (score[player], -player))
    return (
        sum(met[two] for two in together),
        sum(player in played.byes for player in resting for played in rounds),
        sum(two in together for two in apart),
        sum(map(lowest_first.index, resting)),
        sum((score[one] - score[other]) ** 2 for one, other in together),
    )


def assert_opening_goes_to_who_had_it_least(paired, rounds):
    opened = Counter(table.players[0] for played in rounds for table in played.tables)
    for table in paired.tables:
        assert opened[table.players[0]] == min(opened[player] for player in table.players)


@pytest.mark.parametrize("size", range(2, 10))
def test_a_small_swiss_is_paired_as_well_as_a_search_of_every_pairing(size):
    for seed in range(6):
        apart = [(0, 1), (1, 3)] * (seed % 2)
        for present, rounds, paired in swiss_rounds(seed, size, 6, apart=apart):
            sizes = [2] * (len(present) // 2) + [1] * (len(present) % 2)
            best = min(faults(way, present, rounds, apart) for way in seatings(present, sizes))
            assert faults(groups_of(paired), present, rounds, apart) == best


@pytest.mark.parametrize("seats", [3, 4])
@pytest.mark.parametrize("size", range(4, 10))
def test_larger_tables_have_the_fewest_repeats_that_any_seating_has(size, seats):
    for present, rounds, paired in swiss_rounds(size, size, 4, seats):
        ways = seatings(present, [len(group) for group in groups_of(paired)])
        fewest = min(faults(way, present, rounds, ())[0] for way in ways)
        assert faults(groups_of(paired), present, rounds, ())[0] == fewest


@pytest.mark.parametrize(
    ("size", "seats"), [*((size, 2) for size in range(2, 65, 2)), (5, 4), (13, 3), (64, 4)]
)
def test_a_swiss_seats_everyone_present_once_and_shares_out_openings(size, seats):
    for present, rounds, paired in swiss_rounds(size, size, 5, seats):
        assert sorted(one for group in groups_of(paired) for one in group) == present
        assert len(paired.byes) == (len(present) % 2 if seats == 2 else len(present) == 1)
        sizes = {len(table.players) for table in paired.tables}
        assert not sizes or (max(sizes) <= seats and max(sizes) - min(sizes) <= 1)
        assert_opening_goes_to_who_had_it_least(paired, rounds)
        if len(present) >= 5 * seats**2:
            assert faults(groups_of(paired), present, rounds, ())[:2] == (0, 0)


def test_a_player_who_has_met_all_their_neighbours_gets_a_stranger():
    rounds = [Round((Table((0, other), void=True),)) for other in range(1, 45)]
    assert any(set(t.players) == {0, 45} for t in swiss.pair(range(46), rounds).tables)


@pytest.mark.parametrize("size", range(2, 33))
def test_in_a_round_robin_everyone_meets_once_and_opens_about_half(size):
    rounds = round_robin.schedule(range(size))
    met = meetings(table.players for played in rounds for table in played.tables)
    assert met == Counter(combinations(range(size), 2))
    for number, paired in enumerate(rounds):
        assert sorted(one for group in groups_of(paired) for one in group) == list(range(size))
        assert_opening_goes_to_who_had_it_least(paired, rounds[:number])
    opened = Counter(table.players[0] for played in rounds for table in played.tables)
    assert all(abs(opened[player] - (size - 1) / 2) <= 0.5 for player in range(size))


@pytest.mark.parametrize("size", range(2, 65))
def test_a_knockout_gives_its_byes_to_the_top_seeds_and_ends_with_one_winner(size):
    chance, rounds, seeds = Random(size), [], range(size)
    while paired := knockout.pair(seeds, rounds):
        rounds.append(decided(paired, chance, ties=False))
    assert len(rounds) == (size - 1).bit_length()
    assert sorted(rounds[0].byes) == list(range(2 ** len(rounds) - size))
    assert not any(played.byes for played in rounds[1:])
    first, second, *_ = standings(KNOCKOUT, seeds, rounds)
    assert (first.player, first.rank, second.rank) == (rounds[-1].tables[0].winner, 1, 2)


def test_the_top_seeds_meet_last():
    assert knockout.bracket(range(1, 8)) == [1, None, 4, 5, 2, 7, 3, 6]


@pytest.mark.parametrize("size", range(2, 65, 3))
def test_a_knockout_ends_whoever_leaves(size):
    chance, rounds, gone = Random(size), [], set()
    while paired := knockout.pair(range(size), rounds, gone):
        assert paired.tables
        assert not gone & {one for group in groups_of(paired) for one in group}
        rounds.append(decided(paired, chance))
        gone |= set(chance.sample(range(size), size // 4))
    assert 1 <= len(rounds) <= (size - 1).bit_length()
