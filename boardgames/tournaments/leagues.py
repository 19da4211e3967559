"""What only a league has: tables for a latecomer, and a closing date."""

from datetime import datetime

from django.utils import timezone

from boardgames.matches.models import Match
from boardgames.matches.storage.records import record_of
from boardgames.tournaments import changing, pairing, results, standings, tables
from boardgames.tournaments.formats.rounds import Openings, Round
from boardgames.tournaments.models import Entrant, Tournament, Verdict


def seat_latecomer(tournament: Tournament, latecomer: Entrant) -> None:
    """A table with each of the others, in the first round in which both are free."""
    entrants = changing.entrants_of(tournament)
    others = [one.pk for one in entrants.values() if one.seed]
    pairing.give_seeds(entrants, (latecomer.pk,))
    played = standings.played(tournament)
    openings, free = Openings(played), list(tournament.rounds.all())
    count = len(free)
    for other in others:
        round_ = next((one for one in free if other not in _seated(one.number, played)), None)
        if round_:
            free.remove(round_)
            round_.byes = [key for key in round_.byes if key != other]
            round_.save()
        else:
            count += 1
            round_ = tournament.rounds.create(number=count, started_at=timezone.now())
        seats = openings.seat((latecomer.pk, other)).players
        pairing.new_table(tournament, entrants, round_, round_.tables.count() + 1, seats).save()


def _seated(number: int, played: list[Round]) -> set[int]:
    return {key for table in played[number - 1].tables for key in table.players}


def close_if_due(tournament: Tournament) -> bool:
    """A match that is cut off goes to whoever has used less time, and is itself played on."""
    closes_at = tournament.closes_at
    if not (tournament.is_league and closes_at and closes_at <= timezone.now()):
        return False
    entrants, unfinished = changing.entrants_of(tournament), tables.undecided(tournament)
    for table in unfinished:
        there = [entrants[key].is_present for key in table.seats]
        if table.match:
            used = _time_used(table.match, closes_at)
            places = [1 + sum(other < own for other in used) for own in used]
            results.decide(tournament, table, Verdict.CLOSING, places)
        elif table.started_at or all(there):
            results.decide(tournament, table, Verdict.UNPLAYED, [])
        else:
            results.decide(tournament, table, Verdict.WALKOVER, results.walkover(there))
    return bool(unfinished)


def _time_used(match: Match, until: datetime) -> list[float]:
    """For each seat, the seconds for which the match has waited for its moves."""
    assert match.started_at is not None
    record = record_of(match)
    positions = [record.start(), *(step.position for step in record.steps())]
    times = [match.started_at, *match.events.values_list("created_at", flat=True)][: len(positions)]
    used = [0.0] * match.seat_count
    for position, since, then in zip(positions, times, [*times[1:], until], strict=True):
        for seat in position.to_move:
            used[seat] += max(0, (min(then, until) - since).total_seconds())
    return used
