"""Annulling many matches under one decision, each in a short transaction of its own."""

from datetime import datetime

from django.db.models import QuerySet

from boardgames.accounts.models import User
from boardgames.matches import annulling
from boardgames.matches.models import Match, Status
from boardgames.matches.outcome import Result
from boardgames.moderation.models import Annulment, Sanction
from boardgames.schedule import jobs
from boardgames.web.transactions import action, afterwards

LANE = "annulling"
_AT_ONCE = 50
"""The moderator waits for so many. The worker does the rest."""


def results_since(player: User, since: datetime) -> QuerySet[Match]:
    seats = player.seats.filter(ended_at__gte=since).exclude(result=Result.NONE)
    return Match.objects.filter(pk__in=seats.values("match"), status=Status.OVER, annulled=False)


def begin(sanction: Sanction, matches: list[int]) -> None:
    Annulment.objects.bulk_create(Annulment(sanction=sanction, match_id=key) for key in matches)
    follow(sanction)


def follow(sanction: Sanction) -> None:
    """Call it in the transaction that stores the sanction, or undoes it."""
    if sanction.annulments.update(pending=True):
        # Afterwards, as no match may be locked after a player.
        afterwards(lambda: _start(sanction))


def _start(sanction: Sanction) -> None:
    for row in sanction.annulments.filter(pending=True).order_by("-match")[:_AT_ONCE]:
        _settle(row)
    jobs.wake(LANE)


def catch_up() -> None:
    for row in Annulment.objects.filter(pending=True).order_by("pk"):
        with jobs.isolated(f"Annulling match {row.match_id}"):
            _settle(row)


@action
def _settle(row: Annulment) -> None:
    """A match that another decision annulled first is left to that decision."""
    Match.objects.lock([row.match_id])
    rows = Annulment.objects.filter(pk=row.pk)
    # The update takes the row's lock, so an undoing is either seen here or marks it again.
    if not rows.filter(pending=True).update(pending=False):
        return
    row = rows.select_related("sanction", "match").get()
    wanted = row.sanction.undone_at is None
    if row.applied != wanted and row.match.annulled != wanted:
        annulling.set_annulled(row.match.code, wanted)
        rows.update(applied=wanted)
