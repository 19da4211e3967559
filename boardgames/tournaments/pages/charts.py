"""An overview laid out as a cross-table, a bracket or a podium."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from boardgames.tournaments.formats import knockout
from boardgames.tournaments.models import Format
from boardgames.tournaments.overview import Overview, Part, Player, Standing, TableView

_STEPS = 3


@dataclass(frozen=True)
class Cell:
    points: Fraction | None = None
    against: tuple[int, ...] = ()
    """In a Swiss, the opponents' lines in the standings."""
    match: str = ""
    playing: bool = False
    bye: bool = False
    own: bool = False
    """Where a player's row meets their column."""


@dataclass(frozen=True)
class CrossTable:
    columns: range
    """Rounds in a Swiss, and lines of the standings in a round robin."""
    rows: list[tuple[int, Standing, list[Cell]]]


def cross_table(event: Overview, shown: Sequence[Standing]) -> CrossTable:
    line = {row.player.id: number for number, row in enumerate(event.standings, 1)}
    swiss = event.tournament.format == Format.SWISS
    cells = defaultdict[int, dict[int, Cell]](dict)
    for played in event.rounds:
        for player in played.byes if swiss else ():
            cells[player.id][played.number] = Cell(Fraction(1), bye=True)
        for table in played.tables:
            playing = table.started and not table.verdict
            for seat in table.seats:
                others = [line.get(one.player.id, 0) for one in table.seats if one is not seat]
                cell = Cell(seat.points, tuple(others) if swiss else (), table.match, playing)
                cells[seat.player.id][played.number if swiss else others[0]] = cell
    columns = range(1, 1 + len(event.rounds if swiss else event.standings))
    rows = []
    for row in shown:
        own, number = cells[row.player.id], line[row.player.id]
        found = [own.get(n) or Cell(own=not swiss and n == number) for n in columns]
        rows.append((number, row, found))
    return CrossTable(columns, rows)


@dataclass(frozen=True)
class Slot:
    """A table, a bye, or neither for one that is yet to be filled."""

    table: TableView | None = None
    bye: Player | None = None


def bracket(event: Overview) -> list[list[Slot]]:
    """Each round from top to bottom, up to the final."""
    seeded = sorted((one for one in event.players if one.seed), key=lambda one: one.seed or 0)
    order = {key: n for n, key in enumerate(knockout.bracket([one.id for one in seeded]))}
    columns = []
    for played in [*event.rounds, *filter(None, [event.draft])]:
        slots = {table.seats[0].player: Slot(table) for table in played.tables}
        slots |= {player: Slot(bye=player) for player in played.byes}
        columns.append([slots[one] for one in sorted(slots, key=lambda p: order.get(p.id, 0))])
    while columns and len(columns[-1]) > 1 and not event.tournament.is_finished:
        columns.append([Slot()] * ((len(columns[-1]) + 1) // 2))
    return columns


def podium(event: Overview) -> list[tuple[int, list[Standing]]]:
    """The first three places, each with all who share it. Nobody stands there for nothing."""
    by_points = event.tournament.format != Format.KNOCKOUT
    best = (row for row in event.standings if row.rank <= _STEPS and (row.points or not by_points))
    return [(rank, list(rows)) for rank, rows in groupby(best, lambda row: row.rank)]


def sums(row: Standing, event: Overview) -> list[Part]:
    """What a player's points and tie-breaks are made of, round by round. A bye has no opponents."""
    worth, nothing = Fraction(event.tournament.format == Format.SWISS), Fraction(0)
    byes = [
        Part(one.number, (), worth, nothing, nothing)
        for one in event.rounds
        if row.player in one.byes
    ]
    return sorted([*row.parts, *byes], key=lambda part: part.round)
