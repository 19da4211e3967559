"""How a match comes to be reviewed: someone looks for it, or it ends between people."""

from datetime import datetime, timedelta

from django.utils import timezone

from boardgames.matches.models import Match, Status
from boardgames.reviews.models import Review, State
from boardgames.schedule import jobs

LANE = "reviews"
WANTED_FOR = timedelta(minutes=2)
"""How long a review goes first after someone has looked for it."""
BACKLOG = 500


def reviewable(match: Match) -> bool:
    return match.status == Status.OVER and match.game.mind is not None


def ask_for(match: Match) -> Review:
    now = timezone.now()
    review, created = Review.objects.get_or_create(match=match, defaults={"asked_at": now})
    # A page asks again every second or two, and need not write each time.
    lately = review.asked_at is not None and now - review.asked_at < WANTED_FOR / 2
    if review.state == State.PENDING and (created or not lately):
        Review.objects.filter(pk=review.pk).update(asked_at=now)
        jobs.wake(LANE)
    return review


def queue(match: Match, **_: object) -> None:
    if reviewable(match) and any(match.moves_made) and not match.has_bots:
        Review.objects.get_or_create(match=match)  # Someone may already have looked for it.


def trim_backlog(now: datetime) -> None:
    """The oldest go. Each is made afresh if someone opens its replay."""
    unwanted = Review.objects.pending().exclude(asked_at__gt=now - WANTED_FOR)
    for newest_dropped in unwanted.order_by("-pk").values_list("pk", flat=True)[BACKLOG:][:1]:
        unwanted.filter(pk__lte=newest_dropped).delete()
