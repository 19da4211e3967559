"""Starts the tables of a round that has begun, and settles those that cannot be played.

Each function gets a locked tournament, and returns whether it changed anything.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from django.utils import timezone

from boardgames.accounts.models import Policy, User
from boardgames.matches import starting
from boardgames.matches.models import Origin
from boardgames.matches.starting import Rights, Terms
from boardgames.tournaments import bots, changing, notices, pairing, results, standings
from boardgames.tournaments.models import Entrant, Format, Table, Tournament, Verdict
from boardgames.web.refusals import Refusal, TooMany

_AT_ONCE_IN_A_LEAGUE = 5
_AT_A_TIME = 8
"""Tables to a transaction, so that moves elsewhere get in between."""
_RIGHTS = Rights(may_cancel=False, may_give_time=False, may_rematch=False)


def undecided(tournament: Tournament) -> list[Table]:
    return list(Table.objects.of(tournament).undecided().select_related("round"))


def settle_forsaken(tournament: Tournament) -> bool:
    """No round waits for people who have left."""
    entrants, tables = changing.entrants_of(tournament), undecided(tournament)
    # While a league has anything else to play, whoever has left it may still come back.
    patient = tournament.is_league and any(
        (any if table.started_at else all)(entrants[key].is_present for key in table.seats)
        for table in tables
    )
    changed = False
    for table in tables:
        seated = [entrants[key] for key in table.seats]
        there = [one.is_present for one in seated]
        left = [not results.is_gone(one) for one in seated]
        if table.started_at and not any(there):
            results.decide(tournament, table, Verdict.UNPLAYED, [])
        elif table.started_at and table.real_board and sum(left) < 2:
            results.decide(tournament, table, Verdict.WALKOVER, results.walkover(left))
        elif table.started_at or all(there) or (patient and all(left)):
            continue
        elif sum(there) < 2:
            results.decide(tournament, table, Verdict.WALKOVER, results.walkover(there))
        else:
            table.seats = [one.pk for one in seated if one.is_present]
            table.save()
        changed = True
    return changed


def ready(tournament: Tournament) -> list[Table]:
    """The tables that are next to start."""
    entrants, tables = changing.entrants_of(tournament), undecided(tournament)
    going = Counter(key for table in tables if table.match_id for key in table.seats)
    found = []
    for table in tables:
        if table.started_at or not all(entrants[key].is_present for key in table.seats):
            continue
        if not table.real_board:
            if any(going[key] >= _AT_ONCE_IN_A_LEAGUE for key in table.seats):
                continue
            going.update(table.seats)
        found.append(table)
    return found


def start_ready(tournament: Tournament) -> bool:
    """A table waits while its game is switched off, or a guest of its is being merged.

    See `bots.wait_for_the_api` too.
    """
    entrants, off = changing.entrants_of(tournament), Policy.current().games_off
    patient = bots.wait_for_the_api(tournament)
    tables = [
        table
        for table in ready(tournament)
        if (table.real_board or tournament.game_of(table.round.number).slug not in off)
        and all(not (user := entrants[key].user) or user.is_active for key in table.seats)
        and not (patient and bots.switched_off(entrants[key] for key in table.seats))
    ][:_AT_A_TIME]
    User.objects.locked(entrants[key].user_id for table in tables for key in table.seats)
    changed = False
    for table in tables:
        # A player was shut out a moment ago. The next look finds that.
        with suppress(Refusal):
            _start(tournament, table, [entrants[key] for key in table.seats])
            changed = True
    return changed


def _start(tournament: Tournament, table: Table, seated: list[Entrant]) -> None:
    if table.real_board:
        notices.tell(
            tournament, seated, notices.SEATED, round=table.round.number, table=table.number
        )
    elif offline := bots.switched_off(seated):
        for entrant in offline:
            results.sit_out(tournament, entrant, was_offline=True)
        return
    elif full := [entrant for entrant in seated if not _has_room(entrant)]:
        for entrant in full:
            results.sit_out(tournament, entrant)
        return
    else:
        game = tournament.game_of(table.round.number)
        terms = Terms(
            seats=len(seated),
            options=tournament.options.get(game.slug, {}),
            listed=tournament.listed,
            pace=tournament.pace,
            rated=tournament.rated,
        )
        players = {seat: entrant.user for seat, entrant in enumerate(seated) if entrant.user}
        rights = replace(
            _RIGHTS, may_pause=tournament.allows_holidays, event_admits_bots=tournament.admits_bots
        )
        table.match = starting.start(
            game, players, terms, origin=Origin.TOURNAMENT, opener=0, rights=rights
        )
        if offline := bots.offline(seated):
            notices.tell(tournament, offline, notices.OFFLINE)
    table.started_at = timezone.now()
    table.save()
    changing.call_again(seated)


def _has_room(entrant: Entrant) -> bool:
    assert entrant.user is not None
    try:
        starting.require_room(entrant.user)
    except TooMany:
        return False
    return True


def replay_ties(tournament: Tournament) -> bool:
    """In a knockout's latest round, a table that was played and has no winner is played again."""
    latest = tournament.rounds.exclude(started_at=None).last()
    if tournament.format != Format.KNOCKOUT or latest is None:
        return False
    played = (Verdict.MATCH, Verdict.PLAYERS, Verdict.ORGANISER)
    tables = latest.tables.filter(replayed=False, verdict__in=played)
    tied = [table for table in tables if standings.value_of(table).winner is None]
    for table in tied:
        table.replayed = True
        table.save()
        latest.tables.create(
            number=table.number, seats=table.seats[::-1], real_board=table.real_board
        )
    if tied:
        latest.ended_at = tournament.next_round_at = None
        latest.save()
        pairing.drop_draft(tournament)
    return bool(tied)
