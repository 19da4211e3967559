"""Drafts the next round. The question is put under the lock, and answered outside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import inf

from boardgames.accounts import blocks
from boardgames.ratings.models import START, Rating
from boardgames.schedule import pools
from boardgames.tournaments import arrangements, standings
from boardgames.tournaments.changing import entrants_of, locked, publish
from boardgames.tournaments.formats import knockout, round_robin, scoring, swiss
from boardgames.tournaments.formats import rounds as values
from boardgames.tournaments.models import (
    Arrangement,
    Entrant,
    Format,
    Round,
    Status,
    Table,
    Tournament,
)
from boardgames.web.transactions import retrying

_LONGEST_WAIT = 120


@dataclass(frozen=True)
class Question:
    """All that a pairing depends on. An answer is stored only while this still holds."""

    format: str
    league: bool
    seats: int
    players: tuple[int, ...]
    """Best seed first."""
    rounds: tuple[values.Round, ...]
    apart: frozenset[tuple[int, int]]
    kept: tuple[tuple[int, ...], ...]
    """The tables and byes that the organiser arranged, if their players are still there."""


def question(tournament: Tournament) -> Question:
    """Outside a Swiss, whoever has left keeps their place, and their opponents get walkovers."""
    is_swiss = tournament.format == Format.SWISS
    field = [
        entrant
        for entrant in tournament.entrants.all()
        if (entrant.is_present if is_swiss else entrant.is_ranked)
    ]
    ratings = Rating.objects.filter(
        slug=tournament.slugs[0], user__in=[one.user_id for one in field if one.user_id]
    )
    points: dict[int | None, int] = dict(ratings.values_list("user", "points"))
    field.sort(key=lambda one: (one.seed or inf, -points.get(one.user_id, START)))
    players = [entrant.pk for entrant in field]
    arranged = arrangements.possible(tournament.arrangements.all(), players)
    if tournament.status == Status.OPEN:
        players = _seeded_around(tournament, players, arranged)
    return Question(
        tournament.format,
        tournament.is_league,
        tournament.seat_count,
        tuple(players),
        tuple(standings.played(tournament)),
        _parted(field) if is_swiss else frozenset(),
        tuple(tuple(one.seats) for one in arranged),
    )


def _seeded_around(
    tournament: Tournament, players: list[int], arranged: list[Arrangement]
) -> list[int]:
    """Outside a Swiss, the seeds decide who meets. A choice of board changes no bracket."""
    tables = [one for one in arranged if len(one.seats) == 2]
    if tournament.format == Format.KNOCKOUT:
        return knockout.seed_around(players, [tuple(one.seats) for one in tables if one.swapped])
    if tournament.format == Format.ROUND_ROBIN:
        return round_robin.seed_around(players, [tuple(one.seats) for one in tables])
    return players


def _parted(field: list[Entrant]) -> frozenset[tuple[int, int]]:
    keys = {entrant.user_id: entrant.pk for entrant in field if entrant.user_id}
    return frozenset(
        (keys[user_id], keys[other])
        for user_id, others in blocks.parted_from_each(keys).items()
        for other in others
        if other in keys
    )


def _answer(asked: Question) -> list[values.Round]:
    """A league's rounds all come at once."""
    if asked.format == Format.KNOCKOUT:
        paired = knockout.pair(asked.players, asked.rounds)
        assert paired is not None
        return [paired]
    if asked.league:
        return round_robin.schedule(asked.players)
    if asked.format == Format.SWISS:
        future = pools.quick.submit(
            swiss.pair_around, asked.players, asked.rounds, asked.seats, asked.apart, asked.kept
        )
    elif scheduled := round_robin.as_scheduled(asked.players, asked.rounds):
        return [scheduled]
    else:
        future = pools.quick.submit(round_robin.catch_up, asked.players, asked.rounds)
    return [future.result(_LONGEST_WAIT)]


def make_draft(code: str, asked: Question) -> None:
    """Call it with no lock held. It does nothing if the tournament has moved on meanwhile."""
    _store(code, asked, _answer(asked))


@retrying
def _store(code: str, asked: Question, answer: list[values.Round]) -> None:
    with locked(code) as tournament:
        if tournament.is_finished or draft_of(tournament) or question(tournament) != asked:
            return
        entrants = entrants_of(tournament)
        give_seeds(entrants, asked.players)
        waiting = arrangements.by_players(tournament)
        for key in answer[0].byes:
            waiting.pop(frozenset([key]), None)
        for number, paired in enumerate(answer, len(asked.rounds) + 1):
            stored = tournament.rounds.create(number=number, byes=list(paired.byes))
            tables = []
            for place, table in enumerate(paired.tables, 1):
                tables.append(new_table(tournament, entrants, stored, place, table.players))
                if arranged := waiting.pop(frozenset(table.players), None):
                    arrange(tournament, entrants, tables[-1], arranged)
            Table.objects.bulk_create(tables)
        arrangements.give_up(tournament, waiting.values())
        publish(tournament)


def give_seeds(entrants: dict[int, Entrant], in_order: tuple[int, ...]) -> None:
    last = max(entrant.seed or 0 for entrant in entrants.values())
    new = [entrants[key] for key in in_order if entrants[key].seed is None]
    for seed, entrant in enumerate(new, last + 1):
        entrant.seed = seed
    Entrant.objects.bulk_update(new, ["seed"])


def new_table(
    tournament: Tournament,
    entrants: dict[int, Entrant],
    round_: Round,
    number: int,
    seats: tuple[int, ...],
) -> Table:
    real = tournament.real_boards or _lacks_a_device(entrants, seats)
    return Table(round=round_, number=number, seats=list(seats), real_board=real)


def arrange(
    tournament: Tournament, entrants: dict[int, Entrant], table: Table, arranged: Arrangement
) -> None:
    """The caller saves the table."""
    if arranged.swapped:
        table.seats = arranged.seats
    real = tournament.real_boards if arranged.real_board is None else arranged.real_board
    real = real and not any(entrants[key].is_bot for key in table.seats)
    table.real_board = real or _lacks_a_device(entrants, table.seats)


def _lacks_a_device(entrants: dict[int, Entrant], seats: Sequence[int]) -> bool:
    return any(entrants[key].user_id is None for key in seats)


def draft_of(tournament: Tournament) -> Round | None:
    return tournament.rounds.filter(started_at=None).first()


def drop_draft(tournament: Tournament) -> None:
    """Whoever has been in no other round loses their seed with it."""
    dropped, _kinds = tournament.rounds.filter(started_at=None).delete()
    if dropped:
        seeded = tournament.entrants.exclude(seed=None)
        seeded.exclude(pk__in=standings.ever_paired(tournament)).update(seed=None)


def has_another_round(tournament: Tournament) -> bool:
    if tournament.status == Status.OPEN:
        return True
    rounds = standings.played(tournament)
    if tournament.format == Format.SWISS:
        return len(rounds) < planned(tournament, rounds)
    if tournament.format == Format.KNOCKOUT:
        return len(scoring.advancing(rounds[-1])) > 1
    met = round_robin.meetings(rounds)
    field = [entrant for entrant in tournament.entrants.all() if entrant.is_ranked]
    return any(
        (one.is_present or other.is_present) and frozenset((one.pk, other.pk)) not in met
        for one, other in combinations(field, 2)
    )


def planned(tournament: Tournament, rounds: Sequence[values.Round], players: int = 0) -> int:
    """How many rounds it is to have with so many players. A Swiss goes by those who began it."""
    if tournament.format == Format.ROUND_ROBIN:
        return max(1, players - 1 + players % 2)
    if rounds:
        players = len(rounds[0].byes) + sum(len(table.players) for table in rounds[0].tables)
    halvings = max(1, (players - 1).bit_length())
    if tournament.format == Format.KNOCKOUT:
        return halvings
    return tournament.round_count or max(halvings, len(tournament.slugs))
