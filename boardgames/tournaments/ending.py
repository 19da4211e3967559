"""How a tournament ends. Matches that are still in play go on."""

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches.models import Visitor
from boardgames.tournaments import changing, notices, pairing, results, standings
from boardgames.tournaments.changing import as_organiser, locked, publish
from boardgames.tournaments.models import Deed, State, Status, Table, Tournament, Verdict
from boardgames.web.refusals import NotAllowed, Outdated
from boardgames.web.transactions import retrying


def finish(tournament: Tournament, by: User | None = None) -> None:
    """The caller holds its lock, and publishes it."""
    _close(tournament, Status.OVER)
    standings.store_places(tournament)
    placed = tournament.entrants.exclude(place=None)
    knows = by is not None and by.pk == tournament.organiser_id
    notices.tell(tournament, placed, notices.OVER, organiser_too=not knows)


def call_off(tournament: Tournament, by: User | None = None) -> None:
    """The caller holds its lock, and publishes it."""
    _close(tournament, Status.CANCELLED)
    expecting = tournament.entrants.filter(state__in=[State.PRESENT, State.ABSENT])
    notices.tell(tournament, expecting, notices.CANCELLED, but=by, organiser_too=True)


def _close(tournament: Tournament, status: Status) -> None:
    pairing.drop_draft(tournament)
    tournament.arrangements.all().delete()
    tournament.status, tournament.ended_at, tournament.next_round_at = status, timezone.now(), None
    tournament.rounds.filter(ended_at=None).update(ended_at=tournament.ended_at)
    changing.call_again(tournament.entrants.all())


@retrying
def end_early(code: str, organiser: Visitor) -> None:
    """The standings become final, but for matches in play, which count as they end."""
    with as_organiser(code, organiser) as (tournament, actor):
        changing.require_unfinished(tournament)
        if tournament.status == Status.OPEN:
            raise Outdated(_("This tournament has not started yet."), code="not_started")
        results.read_matches(tournament)
        # Not `results.decide` for each of hundreds: `finish` does what follows, once.
        unplayed = Table.objects.of(tournament).undecided()
        unplayed.update(verdict=Verdict.UNPLAYED, claim=[], claimed_by=None)
        changing.record(tournament, actor, Deed.ENDED)
        finish(tournament, actor)


@retrying
def cancel(code: str, actor: Visitor) -> None:
    """A moderator may too, which also takes it off every list."""
    with locked(code) as tournament:
        if not (isinstance(actor, User) and (tournament.is_run_by(actor) or actor.may_moderate)):
            raise NotAllowed(_("Only the organiser can do that."), code="not_organiser")
        changing.require_unfinished(tournament)
        tournament.listed &= actor.pk == tournament.organiser_id
        changing.record(tournament, actor, Deed.CANCELLED)
        call_off(tournament, actor)
        publish(tournament)
