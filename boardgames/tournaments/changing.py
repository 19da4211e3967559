"""The one way in which a tournament changes: lock it, alter it, and publish it.

Lock a tournament before any match or player. Its pages hear `KIND` on `topic(code)`, with the new
revision as the body.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.matches import calls
from boardgames.matches.models import Visitor
from boardgames.realtime import broadcast
from boardgames.schedule import jobs
from boardgames.tournaments.models import Act, Deed, Entrant, Status, Tournament
from boardgames.web import limits
from boardgames.web.refusals import NotAllowed, Outdated
from boardgames.web.transactions import writing

KIND = "tournament"
LANE = "tournaments"
_CANCELLED = log.action("tournament-cancel", gettext_lazy("Tournament cancelled"))
_STOOD_IN = log.action("tournament-act", gettext_lazy("Stood in for an organiser"))


def topic(code: str) -> str:
    return f"tournament.{code}"


@contextmanager
def locked(code: str) -> Iterator[Tournament]:
    with writing():
        yield Tournament.objects.locked(code)


@contextmanager
def as_organiser(code: str, visitor: Visitor) -> Iterator[tuple[Tournament, User]]:
    """The locked tournament, which is published as the block ends."""
    with locked(code) as tournament:
        if not (isinstance(visitor, User) and tournament.is_run_by(visitor)):
            raise NotAllowed(_("Only the organiser can do that."), code="not_organiser")
        yield tournament, visitor
        publish(tournament)


def count(action: str, visitor: Visitor) -> None:
    """Before the lock is taken, as counting can wait for Redis."""
    if visitor.pk is not None:
        limits.count(action, visitor.pk)


def publish(tournament: Tournament) -> None:
    """Save it as its next revision, and have `rounds.advance` see what follows from the change."""
    tournament.revision += 1
    tournament.due_at = None if tournament.is_finished else timezone.now()
    tournament.save()
    broadcast.after_commit(topic(tournament.code), KIND, str(tournament.revision).encode())
    jobs.wake(LANE)


def record(tournament: Tournament, actor: User, deed: Deed, **params: object) -> None:
    """Whoever acts and is not the organiser is staff, so that goes in their log too."""
    Act.objects.create(tournament=tournament, actor=actor, deed=deed, params=params)
    if actor.pk != tournament.organiser_id:
        action = _CANCELLED if deed == Deed.CANCELLED else _STOOD_IN
        log.record(actor, action, tournament.organiser, subject=tournament.name)


def entrants_of(tournament: Tournament) -> dict[int, Entrant]:
    return {entrant.pk: entrant for entrant in tournament.entrants.select_related("user")}


def call_again(entrants: Iterable[Entrant]) -> None:
    """What awaits them has changed."""
    for entrant in entrants:
        if entrant.user_id:
            calls.refresh(entrant.user_id)


def require_unfinished(tournament: Tournament) -> None:
    require_not_cancelled(tournament)
    if tournament.status == Status.OVER:
        raise Outdated(_("This tournament is over."), code="tournament_over")


def require_not_cancelled(tournament: Tournament) -> None:
    if tournament.status == Status.CANCELLED:
        raise Outdated(_("This tournament was cancelled."), code="tournament_cancelled")
