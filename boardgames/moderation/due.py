"""Clears what moderation no longer needs, and finishes long annulments."""

from datetime import datetime, timedelta

from django.db.models import Q

from boardgames.moderation import annulling
from boardgames.moderation.models import Case, Report, RetiredName, Sanction
from boardgames.schedule import jobs

EVIDENCE_KEPT = timedelta(days=90)
"""After a case is closed."""
RECORD_KEPT = timedelta(days=730)
"""After a case is closed (or, if it never is, last reported), and after a sanction is over."""


@jobs.every(timedelta(hours=6), "boardgames.moderation.due.clear_old_records")
def clear_old_records(now: datetime) -> None:
    settled = Report.objects.filter(case__closed_at__lt=now - EVIDENCE_KEPT)
    settled.exclude(evidence={}).update(evidence={}, comment="", reporter=None)
    long_ago = now - RECORD_KEPT
    old = Case.objects.exclude(reports__created_at__gte=long_ago)
    old.open().update(closed_at=long_ago)  # Deleting an open one says that its account is gone.
    old.filter(closed_at__lte=long_ago).delete()
    over = Q(until=None) | Q(until__lt=long_ago) | Q(undone_at__lt=long_ago)
    Sanction.objects.filter(over, created_at__lt=long_ago).delete()
    RetiredName.objects.filter(until__lt=now).delete()


@jobs.lane(annulling.LANE, pause=60)
def finish_annulling(now: datetime) -> None:
    annulling.catch_up()
