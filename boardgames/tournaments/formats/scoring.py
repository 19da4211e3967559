"""Points, tie-breaks and ranks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from boardgames.tournaments.formats.rounds import Round

SWISS, ROUND_ROBIN, KNOCKOUT = "swiss", "round-robin", "knockout"


@dataclass(frozen=True)
class Part:
    """What one table adds to a player's tie-breaks."""

    round: int
    """Counted from 1."""
    opponents: tuple[int, ...]
    points: Fraction
    """The player's own, at that table."""
    opposition: Fraction
    """The opponents' present points, or their mean at a larger table."""


@dataclass(frozen=True)
class Standing:
    player: int
    rank: int
    points: Fraction
    parts: tuple[Part, ...]

    @property
    def buchholz(self) -> Fraction:
        return sum((part.opposition for part in self.parts), Fraction(0))

    @property
    def sonneborn_berger(self) -> Fraction:
        return sum((part.opposition * part.points for part in self.parts), Fraction(0))


def points(rounds: Sequence[Round], *, bye: int) -> dict[int, Fraction]:
    """0 for a player who has none. A round that they missed is worth nothing."""
    total = defaultdict[int, Fraction](Fraction)
    for played in rounds:
        for player in played.byes:
            total[player] += bye
        for table in played.tables:
            for player, won in zip(table.players, table.points or (), strict=False):
                total[player] += won
    return total


def standings(kind: str, players: Sequence[int], rounds: Sequence[Round]) -> list[Standing]:
    """Best first. Those who are level share a rank, and stay in the order given."""
    total = points(rounds, bye=int(kind == SWISS))
    parts = _parts(rounds, total)
    rows = [Standing(player, 0, total[player], tuple(parts[player])) for player in players]
    merits = _merits(kind, rows, rounds)
    rows.sort(key=lambda row: merits[row.player], reverse=True)
    ranks: dict[tuple[Fraction | int, ...], int] = {}
    return [
        Standing(row.player, ranks.setdefault(merits[row.player], place), row.points, row.parts)
        for place, row in enumerate(rows, 1)
    ]


def _parts(rounds: Sequence[Round], total: Mapping[int, Fraction]) -> dict[int, list[Part]]:
    parts = defaultdict[int, list[Part]](list)
    for number, played in enumerate(rounds, 1):
        for table in played.tables:
            for player, won in zip(table.players, table.points or (), strict=False):
                others = tuple(other for other in table.players if other != player)
                mean = sum((total[other] for other in others), Fraction(0)) / len(others)
                parts[player].append(Part(number, others, won, mean))
    return parts


def _merits(
    kind: str, rows: Sequence[Standing], rounds: Sequence[Round]
) -> Mapping[int, tuple[Fraction | int, ...]]:
    if kind == SWISS:
        return {row.player: (row.points, row.buchholz, row.sonneborn_berger) for row in rows}
    if kind == KNOCKOUT:
        reached = _rounds_reached(rounds)
        return {row.player: (reached.get(row.player, 0),) for row in rows}
    level = {row.player: (row.points, row.sonneborn_berger) for row in rows}
    return {
        row.player: (
            *level[row.player],
            sum(p.points for p in row.parts if level.get(p.opponents[0]) == level[row.player]),
        )
        for row in rows
    }


def _rounds_reached(rounds: Sequence[Round]) -> dict[int, int]:
    """Winning the latest round counts as reaching the next. Earlier ones stand as they went on."""
    reached = {}
    for number, played in enumerate(rounds, 1):
        for player in [*played.byes, *(one for table in played.tables for one in table.players)]:
            reached[player] = number
    for player in advancing(rounds[-1]) if rounds else ():
        reached[player] += 1
    return reached


def advancing(played: Round) -> list[int]:
    """In a knockout. A tied table has no winner, and its replay is one more table of its round."""
    last = {frozenset(table.players): table.winner for table in played.tables}
    return [*played.byes, *(winner for winner in last.values() if winner is not None)]
