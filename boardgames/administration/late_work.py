"""The followers of matches' endings that are behind, for the administration's overview."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from boardgames.matches import filing
from boardgames.matches.models import FollowUp

_LATE_AFTER = timedelta(minutes=1)


@dataclass(frozen=True)
class LateWork:
    label: str
    matches: int
    oldest: FollowUp


def late_rows() -> QuerySet[FollowUp]:
    late = Q(failures__gt=0) | Q(created_at__lt=timezone.now() - _LATE_AFTER)
    return FollowUp.objects.filter(late)


def late_work() -> list[LateWork]:
    rows = late_rows()
    groups = rows.values_list("follower").annotate(Count("pk")).order_by("follower")
    labels = {name: str(follower.label) for name, follower in filing.followers().items()}
    found = []
    for name, count in groups:
        if oldest := rows.filter(follower=name).select_related("match").first():
            found.append(LateWork(labels.get(name, name), count, oldest))
    return found
