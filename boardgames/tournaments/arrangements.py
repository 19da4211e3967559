"""Carries the organiser's swaps and choices of board from one draft of a round to the next.

The caller holds the tournament's lock.
"""

from collections.abc import Collection, Iterable, Sequence

from boardgames.tournaments import changing, notices
from boardgames.tournaments.models import Arrangement, Deed, Tournament


def by_players(tournament: Tournament) -> dict[frozenset[int], Arrangement]:
    return {frozenset(one.seats): one for one in tournament.arrangements.all()}


def at(tournament: Tournament, seats: Sequence[int]) -> Arrangement:
    """That of a drafted table or bye. It is unsaved if the organiser has left that alone."""
    found = by_players(tournament).get(frozenset(seats))
    return found or Arrangement(tournament=tournament, seats=list(seats))


def give_up(tournament: Tournament, lost: Collection[Arrangement]) -> None:
    """It shows among the organiser's acts, where they would otherwise still seem to hold."""
    if not lost:
        return
    tournament.arrangements.filter(pk__in=[one.pk for one in lost]).delete()
    number = tournament.rounds.exclude(started_at=None).count() + 1
    entrants = [key for one in lost for key in one.seats]
    changing.record(tournament, tournament.organiser, Deed.UNDONE, round=number, entrants=entrants)
    notices.tell(tournament, [], notices.UNDONE, organiser_too=True, round=number)


def possible(arranged: Iterable[Arrangement], field: Collection[int]) -> list[Arrangement]:
    return [one for one in arranged if all(key in field for key in one.seats)]
