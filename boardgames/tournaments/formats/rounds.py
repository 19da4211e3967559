"""Who sat where, and how it went."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Table:
    players: tuple[int, ...]
    """In seat order. The first opens."""
    places: tuple[int, ...] | None = None
    """None until there is a result. Ties share a place."""
    void: bool = False
    """Over with no result: cancelled, annulled, or nobody came."""

    @property
    def points(self) -> tuple[Fraction, ...] | None:
        """For each player, the share of opponents whom they finished ahead of. A tie is half."""
        if self.void:
            return (Fraction(0),) * len(self.players)
        if (places := self.places) is None:
            return None
        halves = (
            2 * sum(own < other for other in places) + places.count(own) - 1 for own in places
        )
        return tuple(Fraction(count, 2 * (len(places) - 1)) for count in halves)

    @property
    def winner(self) -> int | None:
        """Whoever came first alone."""
        if self.void or self.places is None or self.places.count(min(self.places)) > 1:
            return None
        return self.players[self.places.index(min(self.places))]


@dataclass(frozen=True)
class Round:
    tables: tuple[Table, ...] = ()
    byes: tuple[int, ...] = ()


class Openings:
    """Gives each table's opening to whoever has had it least."""

    def __init__(self, rounds: Sequence[Round]) -> None:
        self.opened, self.played = Counter[int](), Counter[int]()
        for played in rounds:
            for table in played.tables:
                self._note(table)

    def _note(self, table: Table) -> None:
        self.opened[table.players[0]] += 1
        self.played.update(table.players)

    def seat(self, players: Iterable[int]) -> Table:
        """Of two who have opened as often, the one who has played more is owed it."""
        order = sorted(players, key=lambda player: (self.opened[player], -self.played[player]))
        self._note(table := Table(tuple(order)))
        return table
