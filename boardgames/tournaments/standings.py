"""A stored tournament as the values that `formats` scores."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import inf

from boardgames.tournaments.formats import rounds as values
from boardgames.tournaments.formats import scoring
from boardgames.tournaments.models import Entrant, Round, Status, Table, Tournament


def value_of(table: Table) -> values.Table:
    void = bool(table.verdict) and not table.places
    return values.Table(tuple(table.seats), tuple(table.places) or None, void)


def values_of(rounds: Iterable[Round], tables: Iterable[Table]) -> list[values.Round]:
    """Drafts are left out, and so are tables that were played again."""
    seated = defaultdict(list)
    for table in tables:
        if not table.replayed:
            seated[table.round_id].append(value_of(table))
    return [
        values.Round(tuple(seated[one.pk]), tuple(one.byes)) for one in rounds if one.started_at
    ]


def played(tournament: Tournament) -> list[values.Round]:
    return values_of(tournament.rounds.all(), Table.objects.of(tournament))


def ever_paired(tournament: Tournament) -> set[int]:
    """Those who have had a seat or a bye in a round that started."""
    return {
        key
        for round_ in played(tournament)
        for key in (*round_.byes, *(key for table in round_.tables for key in table.players))
    }


def rank(
    tournament: Tournament, entrants: Iterable[Entrant], rounds: Sequence[values.Round]
) -> list[scoring.Standing]:
    ranked = sorted((one for one in entrants if one.is_ranked), key=lambda one: one.seed or inf)
    return scoring.standings(tournament.format, [one.pk for one in ranked], rounds)


def store_places(tournament: Tournament) -> None:
    """Call it after any change of a result."""
    if tournament.status != Status.OVER:
        return
    entrants = {one.pk: one for one in tournament.entrants.all()}
    for row in rank(tournament, entrants.values(), played(tournament)):
        entrants[row.player].place = row.rank if entrants[row.player].seed else None
    Entrant.objects.bulk_update(entrants.values(), ["place"])
