"""Moves a tournament on: rounds are drafted, started and ended here, and nowhere else.

Each step is one transaction under the tournament's lock, and works from what is stored. `due_at`
stays in the past until no step is left. So any process may be killed, or run beside another.
"""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.matches.models import Visitor
from boardgames.tournaments import (
    changing,
    ending,
    leagues,
    leaving,
    notices,
    pairing,
    results,
    tables,
)
from boardgames.tournaments.changing import as_organiser, locked, publish
from boardgames.tournaments.models import Format, State, Status, Table, Tournament
from boardgames.web.refusals import Outdated
from boardgames.web.transactions import retrying

_REMINDER = timedelta(minutes=30)
_WAIT_FOR_PLAYERS = timedelta(days=1)
"""After its starting time, a tournament starts as soon as it has two. Then it is cancelled."""
_LOOK_AGAIN = timedelta(seconds=15)


def advance(code: str, *, pair: bool = True) -> None:
    """Do all that is due. Only in a web process, which may set a clock, and with no lock held.

    Pairing can take seconds. Without `pair` it stops there, and leaves the rest to the job.
    """
    while outcome := _step(code):
        if isinstance(outcome, pairing.Question):
            if not pair:
                return
            pairing.make_draft(code, outcome)


@retrying
def _step(code: str) -> pairing.Question | bool:
    with locked(code) as tournament:
        outcome: pairing.Question | bool = results.read_matches(tournament)
        if not (outcome or tournament.is_finished):
            came_or_went = leaving.drop_the_gone(tournament) or leaving.bring_bots_back(tournament)
            outcome = came_or_went or _play(tournament) or _go_on(tournament)
        if outcome is True:
            publish(tournament)
        elif outcome is False and tournament.due_at != (due_at := _next_look(tournament)):
            Tournament.objects.filter(pk=tournament.pk).update(due_at=due_at)
        return outcome


def _play(tournament: Tournament) -> bool:
    if tournament.status == Status.OPEN:
        return _remind(tournament)
    return (
        leagues.close_if_due(tournament)
        or tables.settle_forsaken(tournament)
        or tables.start_ready(tournament)
        or tables.replay_ties(tournament)
    )


def _go_on(tournament: Tournament) -> pairing.Question | bool:
    """Once every table is decided: end the round, and then the tournament or the pause."""
    now, playing = timezone.now(), tournament.status == Status.PLAYING
    if Table.objects.of(tournament).undecided().exists():
        return False
    if playing and (tournament.is_league or not pairing.has_another_round(tournament)):
        ending.finish(tournament)
        return True
    if tournament.rounds.filter(started_at__isnull=False, ended_at=None).update(ended_at=now):
        pause = tournament.pause
        tournament.next_round_at = None if pause is None else now + timedelta(seconds=pause)
        changing.call_again(tournament.entrants.all())
        return True
    due = tournament.next_round_at is not None and tournament.next_round_at <= now
    if due and _closed_unstarted(tournament):
        ending.call_off(tournament)
        return True
    if not _has_players(tournament):
        return due and _give_up(tournament, now)
    if pairing.draft_of(tournament) is None:
        # An organiser who has arranged the first round sees what became of that before it starts.
        wanted = playing or due or tournament.arrangements.exists()
        return wanted and pairing.question(tournament)
    if due:
        _begin_round(tournament, now)
    return due


def _has_players(tournament: Tournament) -> bool:
    """A knockout that is under way can go on by walkovers."""
    if tournament.format == Format.KNOCKOUT and tournament.status == Status.PLAYING:
        return True
    return tournament.entrants.filter(state=State.PRESENT).count() >= 2


def _closed_unstarted(tournament: Tournament) -> bool:
    """Such a league would end as it began, with everyone in first place."""
    closes_at = tournament.closes_at
    return tournament.status == Status.OPEN and bool(closes_at and closes_at <= timezone.now())


def _give_up(tournament: Tournament, now: datetime) -> bool:
    if tournament.status == Status.PLAYING:
        ending.finish(tournament)
    elif tournament.next_round_at and now >= tournament.next_round_at + _WAIT_FOR_PLAYERS:
        ending.call_off(tournament)
    return tournament.is_finished


def _begin_round(tournament: Tournament, now: datetime) -> None:
    if tournament.status == Status.OPEN:
        tournament.status, tournament.started_at = Status.PLAYING, now
    tournament.rounds.filter(started_at=None).update(started_at=now)
    tournament.arrangements.all().delete()
    tournament.next_round_at = None
    changing.call_again(tournament.entrants.all())


def _remind(tournament: Tournament) -> bool:
    starts_at = tournament.starts_at
    if tournament.reminded or starts_at is None or timezone.now() < starts_at - _REMINDER:
        return False
    tournament.reminded = True
    notices.tell(tournament, tournament.entrants.filter(state=State.PRESENT), notices.REMINDER)
    return True


def _next_look(tournament: Tournament) -> datetime | None:
    if tournament.is_finished:
        return None
    now, start = timezone.now(), tournament.next_round_at
    times = [start]
    if tournament.status == Status.PLAYING:
        times.append(tournament.closes_at if tournament.is_league else None)
        times.append(now + _LOOK_AGAIN if tables.ready(tournament) else None)
    elif start and start <= now and not _has_players(tournament):
        times = [start + _WAIT_FOR_PLAYERS]
    elif tournament.starts_at and not tournament.reminded:
        times.append(tournament.starts_at - _REMINDER)
    return min(filter(None, times), default=None)


def _require_a_pause(tournament: Tournament, number: int | None = None) -> None:
    changing.require_unfinished(tournament)
    if Table.objects.of(tournament).undecided().exists():
        raise Outdated(_("A round is still being played."), code="round_in_play")
    if number not in (None, tournament.rounds.exclude(started_at=None).count() + 1):
        raise Outdated(_("That round has already started."), code="already_started")
    if _closed_unstarted(tournament):
        refusal = _("The closing date has passed. Edit the terms to choose another.")
        raise Outdated(refusal, code="closing_date_passed")
    if not _has_players(tournament):
        raise Outdated(_("A round needs at least two players."), code="too_few_players")


def start(code: str, organiser: Visitor, number: int | None = None) -> None:
    """Start it, or its next round. `number` is the round that the organiser's page offered."""
    if Tournament.objects.get(code=code).is_run_by(organiser):
        advance(code)  # The last round's end may not have been taken in yet.
    _give_the_word(code, organiser, number)


@retrying
def _give_the_word(code: str, organiser: Visitor, number: int | None) -> None:
    with as_organiser(code, organiser) as (tournament, _actor):
        _require_a_pause(tournament, number)
        now = tournament.next_round_at = timezone.now()
        tournament.rounds.filter(started_at__isnull=False, ended_at=None).update(ended_at=now)


def preview(code: str, organiser: Visitor) -> None:
    """Draft the first round, so that its seats can be changed. Later ones draft themselves."""
    if asked := _ask_for_a_draft(code, organiser):
        pairing.make_draft(code, asked)


@retrying
def _ask_for_a_draft(code: str, organiser: Visitor) -> pairing.Question | None:
    with as_organiser(code, organiser) as (tournament, _actor):
        _require_a_pause(tournament)
        wanted = tournament.status == Status.OPEN and not pairing.draft_of(tournament)
        return pairing.question(tournament) if wanted else None
