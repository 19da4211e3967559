"""How a match comes to be reviewed: someone looks for it, it ends, or insights lack it."""

from datetime import datetime, timedelta

from django.utils import timezone

from boardgames.matches.models import Match, Status
from boardgames.reviews.models import Review, State
from boardgames.schedule import jobs

LANE = "reviews"
WANTED_FOR = timedelta(minutes=2)
"""How long a review goes first after someone has looked for it."""
WATCHED_FOR = timedelta(seconds=20)
BACKLOG = 500
INSIGHTS_BACKLOG = 200
"""Reviews for insights wait in a line of their own."""


def reviewable(match: Match) -> bool:
    return match.status == Status.OVER and match.game.mind is not None


def ask_for(match: Match, seat: int | None = None, *, watching: bool = False) -> Review:
    """`seat` is the asker's, if they played. They are `watching` if their page asks again."""
    now = timezone.now()
    asked: dict[str, object] = {"asked_at": now, "for_insights": False}
    if seat is not None:
        asked["asking_seat"] = seat
    if watching := watching or seat is not None:
        asked["watched_at"] = now
    review, created = Review.objects.get_or_create(match=match, defaults=asked)
    # A page asks again every second or two, and need not write each time.
    last, span = (review.watched_at, WATCHED_FOR) if watching else (review.asked_at, WANTED_FOR)
    lately = last is not None and now - last < span / 2
    is_news = not lately or (seat is not None and review.asking_seat is None)
    if review.state == State.PENDING and is_news:
        Review.objects.filter(pk=review.pk).update(**asked)
    if review.state == State.PENDING and (created or is_news):
        jobs.wake(LANE)
    return review


def queue(match: Match, **_: object) -> None:
    """A match with the site's bots, or with no person, is reviewed only if someone looks."""
    wanted = not (match.has_bots or all(seat.is_bot_account for seat in match.seated))
    if wanted and reviewable(match) and any(match.moves_made):
        # Someone may already have looked for it.
        Review.objects.update_or_create(match=match, defaults={"for_insights": False})


def queue_for_insights(match: Match) -> bool:
    """Whether the match now has a review, done or waiting. If their line is full, ask later."""
    if not (reviewable(match) and any(match.moves_made)):
        return False
    if Review.objects.pending().filter(for_insights=True).count() >= INSIGHTS_BACKLOG:
        return Review.objects.filter(match=match).exists()
    Review.objects.get_or_create(match=match, defaults={"for_insights": True})
    return True


def trim_backlog(now: datetime) -> None:
    """The oldest go. Each is made afresh if someone opens its replay."""
    unwanted = Review.objects.pending().filter(for_insights=False)
    unwanted = unwanted.exclude(asked_at__gt=now - WANTED_FOR)
    for newest_dropped in unwanted.order_by("-pk").values_list("pk", flat=True)[BACKLOG:][:1]:
        unwanted.filter(pk__lte=newest_dropped).delete()
