"""The followers of matches' endings that are behind, for the administration's overview."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from boardgames.matches import filing
from boardgames.matches.models import FollowUp

_LATE_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class LateWork:
    label: str
    matches: int
    since: datetime
    error: str
    next_try: datetime | None
    """None where nothing has failed, and so no worker seems to run."""


def late_work() -> list[LateWork]:
    failed = Q(failures__gt=0)
    rows = FollowUp.objects.filter(failed | Q(created_at__lt=timezone.now() - _LATE_AFTER))
    groups = rows.values_list("follower").annotate(
        Count("pk"), Min("created_at"), Max("error"), next_try=Min("due_at", filter=failed)
    )
    labels = {name: str(follower.label) for name, follower in filing.followers().items()}
    return [
        LateWork(labels.get(name, name), *facts) for name, *facts in groups.order_by("follower")
    ]
