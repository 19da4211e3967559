"""Swiss pairing. It can take seconds and networkx is large, so call it in a child process.

In order of weight: nobody meets twice, byes are shared out, those whom a block parts stay apart,
the bye goes to the lowest, and equal scores meet.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

from boardgames.tournaments.formats.rounds import Openings, Round, Table
from boardgames.tournaments.formats.scoring import points

_TWELFTHS = 12
"""Every score at a table of up to four is a whole number of these."""
_SCORES, _LOWEST, _BLOCK, _BYE, _REPEAT = (10 ** (10 * power) for power in range(5))
"""Each outweighs all that the ones before it can add up to."""
_NEIGHBOURS = 20
_SWAPS = 150_000
"""After trying this many, the search for larger tables starts afresh no more."""
_FRESH_STARTS = 200


def pair(
    players: Sequence[int],
    rounds: Sequence[Round],
    seats: int = 2,
    apart: Collection[tuple[int, int]] = (),
) -> Round:
    """The next round for those present, given best seed first. The leaders get the first table."""
    score = points(rounds, bye=1)
    order = sorted(players, key=lambda player: -score[player])
    if len(order) < 2:
        return Round(byes=tuple(order))
    twelfths = [int(score[player] * _TWELFTHS) for player in order]
    costs = _costs(order, twelfths, rounds, apart)
    if seats > 2:
        groups = _group(costs, seats)
    else:
        byes = Counter(player for played in rounds for player in played.byes)
        bye_costs = [
            byes[player] * _BYE + (len(order) - place) * _LOWEST
            for place, player in enumerate(order)
        ]
        groups = _match(costs, bye_costs)
    seated = [[order[place] for place in group] for group in sorted(map(sorted, groups))]
    openings = Openings(rounds)
    return Round(
        tuple(openings.seat(group) for group in seated if len(group) > 1),
        tuple(group[0] for group in seated if len(group) == 1),
    )


def pair_around(
    players: Sequence[int],
    rounds: Sequence[Round],
    seats: int,
    apart: Collection[tuple[int, int]],
    kept: Collection[tuple[int, ...]],
) -> Round:
    """As `pair`, but with the tables in `kept`, where one player alone is a bye.

    They give way where keeping them would cost the others a repeat, an unfair bye or a block.
    """
    free = pair(players, rounds, seats, apart)
    if not kept:
        return free
    score = points(rounds, bye=1)
    order = sorted(players, key=lambda player: -score[player])
    for wanted in (kept, [group for group in kept if not set(group) & set(free.byes)]):
        tables = [Table(group) for group in wanted if len(group) > 1]
        rest = [one for one in players if not any(one in table.players for table in tables)]
        byes = [group[0] for group in wanted if len(group) == 1][: len(rest) % 2]
        others = pair([one for one in rest if one not in byes], rounds, seats, apart)
        if _flaws(others, rounds, apart) <= _flaws(free, rounds, apart):
            tables += others.tables
            tables.sort(key=lambda table: min(map(order.index, table.players)))
            return Round(tuple(tables), (*byes, *others.byes))
    return free


def _flaws(
    paired: Round, rounds: Sequence[Round], apart: Collection[tuple[int, int]]
) -> tuple[int, int, int, Fraction]:
    """In order of weight."""
    together = _pairs([paired])
    had, score = Counter(one for played in rounds for one in played.byes), points(rounds, bye=1)
    return (
        sum(count for two, count in _pairs(rounds).items() if two in together),
        sum(1 + had[player] for player in paired.byes),
        len(together.keys() & set(map(frozenset, apart))),
        sum((score[player] for player in paired.byes), Fraction(0)),
    )


def _pairs(rounds: Sequence[Round]) -> Counter[frozenset[int]]:
    tables = (table for played in rounds for table in played.tables)
    return Counter(frozenset(two) for table in tables for two in combinations(table.players, 2))


def _costs(
    order: Sequence[int],
    scores: Sequence[int],
    rounds: Sequence[Round],
    apart: Collection[tuple[int, int]],
) -> list[list[int]]:
    """What it costs to seat any two together, by their places in `order`."""
    costs = [[(one - other) ** 2 * _SCORES for other in scores] for one in scores]
    place = {player: number for number, player in enumerate(order)}
    meetings = [(table.players, _REPEAT) for played in rounds for table in played.tables]
    blocks = [(tuple(two), _BLOCK) for two in set(map(frozenset, apart))]
    for together, cost in [*meetings, *blocks]:
        for one, other in permutations([place[p] for p in together if p in place], 2):
            costs[one][other] += cost
    return costs


def _match(costs: list[list[int]], bye_costs: list[int]) -> list[list[int]]:
    """By a maximum-weight matching, among neighbours in the standings while that is enough."""
    import networkx

    count, reach = len(costs), _NEIGHBOURS
    ceiling = max(*map(max, costs), *bye_costs) + 1
    while True:
        graph: networkx.Graph[int] = networkx.Graph()
        for one in range(count):
            for other in range(one + 1, min(count, one + reach + 1)):
                graph.add_edge(one, other, weight=ceiling - costs[one][other])
            if count % 2:
                graph.add_edge(one, count, weight=ceiling - bye_costs[one])
        pairs = networkx.max_weight_matching(graph, maxcardinality=True)
        groups = [[place for place in two if place < count] for two in pairs]
        if reach >= count or all(_cost(costs, group) < _BLOCK for group in groups):
            return groups
        reach *= 2


def _cost(costs: list[list[int]], group: Sequence[int]) -> int:
    return sum(costs[one][other] for one, other in combinations(group, 2))


def _group(costs: list[list[int]], seats: int) -> list[list[int]]:
    """Tables as even as can be, from the standings' order and then from shuffled ones."""
    count, chance = len(costs), Random(0)
    tables = -(-count // seats)
    order, tried = list(range(count)), 0
    found: list[tuple[int, list[list[int]]]] = []
    while len(found) < _FRESH_STARTS and tried < _SWAPS:
        groups = [order[count * n // tables : count * (n + 1) // tables] for n in range(tables)]
        tried += _improve(costs, groups)
        found.append((sum(_cost(costs, group) for group in groups), groups))
        chance.shuffle(order)
    return min(found)[1]


def _improve(costs: list[list[int]], groups: list[list[int]]) -> int:
    """Swap two players for as long as that helps. Returns how many swaps were tried."""
    tried, improved = 0, True
    while improved:
        improved = False
        for here, there in combinations(groups, 2):
            for i in range(len(here)):
                for j in range(len(there)):
                    ours, theirs = costs[here[i]], costs[there[j]]
                    gain = sum(ours[p] - theirs[p] for p in here if p != here[i])
                    gain += sum(theirs[p] - ours[p] for p in there if p != there[j])
                    if gain > 0:
                        here[i], there[j], improved = there[j], here[i], True
            tried += len(here) * len(there)
    return tried
