"""Tournaments counted plainly from their tables and matches, without the site's code."""

from collections import Counter
from fractions import Fraction

from boardgames.matches.models import Match
from boardgames.tournaments import overview
from boardgames.tournaments.models import Table, Tournament
from tests.stateful import recount


def _points(event):
    points = Counter()
    for played in event.rounds.exclude(started_at=None):
        points.update(played.byes if event.format == "swiss" else ())
        for table in played.tables.filter(replayed=False):
            for entrant, own in zip(table.seats, table.places, strict=False):
                halves = sum(1 + (own < other) - (own > other) for other in table.places) - 1
                points[entrant] += Fraction(halves, 2 * (len(table.seats) - 1))
    return +points


def faults():
    """What is wrong with any tournament, once its job has had its turn."""
    if Match.objects.filter(origin="tournament", tournament_table=None).exists():
        yield "A tournament's match has no table"
    for event in Tournament.objects.exclude(started_at=None):
        for check in (_rounds, _results, _standings, _progress):
            yield from (f"{event.format} {event.code}: {fault}" for fault in check(event))


def _rounds(event):
    entrants = set(event.entrants.values_list("pk", flat=True))
    for number, played in enumerate(event.rounds.all(), 1):
        tables = played.tables.filter(replayed=False)
        seated = [*played.byes, *(entrant for table in tables for entrant in table.seats)]
        if played.number != number:
            yield f"round {number} is missing"
        if len(seated) != len(set(seated)) or not set(seated) <= entrants:
            yield f"round {number} seats someone twice, or a stranger"


def _results(event):
    for table in Table.objects.of(event).filter(match__status="over"):
        ranks = [rank for rank in recount.ranks(table.match) if rank]
        overruled = table.verdict in ("organiser", "closing")
        walkover = table.verdict == "walkover" and table.match.ending == "aborted"
        if not (overruled or walkover) and (table.verdict, table.places) != ("match", ranks):
            yield f"{table} has {table.verdict} {table.places} for a match with {ranks}"


def _standings(event):
    rows = overview.of(event).standings
    if {row.player.id: row.points for row in rows if row.points} != _points(event):
        yield "its points are not those of its tables"
    places = dict(event.entrants.exclude(place=None).values_list("pk", "place"))
    ranks = {row.player.id: row.rank for row in rows if row.player.seed}
    if places != (ranks if event.status == "over" else {}):
        yield "its places are not those of its standings"


def _progress(event):
    """With no pause, one that is under way waits only for a match or for a real board."""
    waiting = Table.objects.of(event).undecided()
    going = waiting.filter(match__status="playing") | waiting.filter(real_board=True)
    if event.status == "playing" and event.pause == 0 and not going.exists():
        yield "it is wedged"
