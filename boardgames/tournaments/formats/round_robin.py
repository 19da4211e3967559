"""Everyone meets everyone once, by the circle method."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from boardgames.tournaments.formats.rounds import Openings, Round


def schedule(players: Sequence[int]) -> list[Round]:
    """All the rounds. In an odd field, each player has one bye."""
    circle, hub = (players, None) if len(players) % 2 else (players[:-1], players[-1])
    openings, rounds, size = Openings([]), [], len(circle)
    for turn in range(size):
        pairs = [
            (circle[(turn + step) % size], circle[turn - step]) for step in range(1, size // 2 + 1)
        ]
        # In this order each player opens every other round, which settles who opens in a tie.
        pairs = [two[::-1] if number % 2 else two for number, two in enumerate(pairs)]
        if hub is not None:
            pairs.append((hub, circle[turn]) if turn % 2 else (circle[turn], hub))
        byes = (circle[turn],) if hub is None else ()
        rounds.append(Round(tuple(map(openings.seat, pairs)), byes))
    return rounds


def seed_around(players: Sequence[int], kept: Sequence[tuple[int, ...]]) -> list[int]:
    """An order whose `schedule` has each two in `kept` meet in the first round."""
    if not kept:
        return list(players)
    first = schedule(range(len(players)))[0]
    slots = [*(slot for table in first.tables for slot in table.players), *first.byes]
    seated = dict.fromkeys([*(player for two in kept for player in two), *players])
    return [player for _slot, player in sorted(zip(slots, seated, strict=True))]


def meetings(rounds: Sequence[Round]) -> set[frozenset[int]]:
    return {frozenset(table.players) for played in rounds for table in played.tables}


def as_scheduled(players: Sequence[int], rounds: Sequence[Round]) -> Round | None:
    """The next round of the `schedule`, unless the rounds so far were for another field."""
    planned = schedule(players)
    if len(rounds) >= len(planned) or meetings(rounds) != meetings(planned[: len(rounds)]):
        return None
    return _seated(players, rounds, [table.players for table in planned[len(rounds)].tables])


def catch_up(players: Sequence[int], rounds: Sequence[Round]) -> Round:
    """A round for a field with latecomers. Call it in a child process, as for a Swiss.

    It has as many new meetings as can be, first for those who have the most still to play.
    """
    import networkx

    met = meetings(rounds)
    owed = [two for two in combinations(players, 2) if frozenset(two) not in met]
    left = Counter(player for two in owed for player in two)
    graph: networkx.Graph[int] = networkx.Graph()
    for one, other in owed:
        graph.add_edge(one, other, weight=left[one] ** 2 + left[other] ** 2)
    pairs = networkx.max_weight_matching(graph, maxcardinality=True)
    return _seated(players, rounds, sorted(map(sorted, pairs)))


def _seated(
    players: Sequence[int], rounds: Sequence[Round], pairs: Sequence[Sequence[int]]
) -> Round:
    seated = {player for two in pairs for player in two}
    byes = tuple(player for player in players if player not in seated)
    return Round(tuple(map(Openings(rounds).seat, pairs)), byes)
