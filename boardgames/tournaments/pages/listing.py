"""Which tournaments a visitor finds in a list."""

from datetime import timedelta

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from boardgames.matches.models import Visitor
from boardgames.tournaments.models import UNFINISHED, Entrant, State, Status, Tournament

_AN_EVENING = timedelta(hours=6)


def _own_entries(visitor: Visitor) -> QuerySet[Entrant]:
    if visitor.pk is None:
        return Entrant.objects.none()
    return Entrant.objects.of_or_for(visitor.pk).exclude(state=State.REMOVED)


def visible_to(visitor: Visitor) -> QuerySet[Tournament]:
    """The public ones, and those that they run, have entered or are invited to."""
    shown = Q(listed=True)
    if visitor.pk is not None:
        shown |= Q(organiser=visitor.pk) | Q(pk__in=_own_entries(visitor).values("tournament"))
    return Tournament.objects.filter(shown)


def _rows(visitor: Visitor) -> QuerySet[Tournament]:
    ranked = Q(state=State.PRESENT) | Q(seed__isnull=False)
    counted = Entrant.objects.filter(ranked, tournament=OuterRef("pk")).order_by()
    size = counted.values("tournament").annotate(size=Count("pk")).values("size")
    own = _own_entries(visitor).filter(tournament=OuterRef("pk"))
    return visible_to(visitor).annotate(
        size=Coalesce(Subquery(size), 0),
        entered=Exists(own.filter(state=State.PRESENT)),
        invited=Exists(own.filter(state=State.INVITED)),
    )


def unfinished(visitor: Visitor, *statuses: str) -> QuerySet[Tournament]:
    """The visitor's own first, and then the soonest. A long league does not crowd those out."""
    rows = _rows(visitor).filter(status__in=statuses or UNFINISHED)
    long_ago = Case(When(started_at__lt=timezone.now() - _AN_EVENING, then=1), default=0)
    own = Case(
        When(Q(entered=True) | Q(invited=True) | Q(organiser=visitor.pk or 0), then=0), default=1
    )
    soonest = Coalesce("started_at", "starts_at").asc(nulls_last=True)
    return rows.order_by(own, long_ago, soonest, "-pk")


def over(visitor: Visitor) -> QuerySet[Tournament]:
    return _rows(visitor).filter(status=Status.OVER).order_by("-ended_at", "-pk")
