"""Works reviews out in a child process, a chunk at a time, so that they take turns."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from boardgames.matches.models import Match, Status
from boardgames.matches.storage.records import record_of
from boardgames.reviews.asking import WANTED_FOR, WATCHED_FOR
from boardgames.reviews.models import Judgement, Review, State
from boardgames.reviews.signals import review_done
from boardgames.schedule import jobs, pools
from boardgames.schedule.rota import Rota
from games.position import Event, Position
from games.review import judge_in_depth, moves_of

logger = logging.getLogger(__name__)

CHUNK_SECONDS = 1.0
LEASE = timedelta(seconds=30)
LONGEST_JUDGEMENT = timedelta(minutes=10)
MOST_TRIES = 5
RETRY_AFTER = timedelta(seconds=3)

SETTLING = timedelta(minutes=1)
"""How long a review that nobody asked for waits, while its players set up their next match."""
LATELY = timedelta(seconds=5)
BUSY_MATCHES = 5
"""With this many matches changed `LATELY`, only reviews that someone awaits are worked on."""

_players: Rota[int] = Rota()


@dataclass
class Lease:
    """Only the worker that last set a review's `due_at` may change it."""

    review: Review

    def extend(self, span: timedelta, **changes: object) -> bool:
        until = timezone.now() + span
        held = Review.objects.pending().filter(pk=self.review.pk, due_at=self.review.due_at)
        if not held.update(due_at=until, **changes):
            return False
        self.review.due_at = until
        return True


def judge_a_chunk(now: datetime) -> bool:
    """Whether any review was due."""
    review = _most_needed(now)
    if review is None:
        return False
    lease = Lease(review)
    if review.tries >= MOST_TRIES:
        logger.warning("%s is given up after %s tries", review, review.tries)
        lease.extend(timedelta(), state=State.FAILED)
    # Counted beforehand, since a try may end with the whole process.
    elif lease.extend(LEASE, tries=review.tries + 1):
        _work(lease)
    return True


def _most_needed(now: datetime) -> Review | None:
    due = Review.objects.pending().filter(due_at__lte=now).select_related("match")
    wanted = due.filter(asked_at__gt=now - WANTED_FOR).order_by("due_at")
    if wanted.exists():
        watched = wanted.filter(watched_at__gt=now - WATCHED_FOR)
        return (
            _a_players_own(watched) or watched.first() or _a_players_own(wanted) or wanted.first()
        )
    settled = due.filter(match__ended_at__lte=now - SETTLING)
    queued = settled.order_by("for_insights", "pk").first()
    stirring = Match.objects.filter(status=Status.PLAYING, changed_at__gt=now - LATELY)
    return queued if queued and stirring[:BUSY_MATCHES].count() < BUSY_MATCHES else None


def _a_players_own(reviews: QuerySet[Review]) -> Review | None:
    """People take turns, however many matches each has opened. Bots use their owner's."""
    own = reviews.filter(match__seats__number=F("asking_seat"))
    person = Coalesce("match__seats__user__owner", "match__seats__user")
    oldest: dict[int, int] = {}
    for user_id, key in own.values_list(person, "pk"):
        oldest.setdefault(user_id, key)
    return reviews.filter(pk=oldest[_players.serve(oldest)]).first() if oldest else None


def _work(lease: Lease) -> None:
    judged: list[Judgement] = []
    complete = False
    with jobs.isolated(str(lease.review)), suppress(BrokenProcessPool):
        stop = time.monotonic() + CHUNK_SECONDS
        for number, position, move in _moves_left(lease.review):
            if judged and time.monotonic() >= stop:
                break
            judged.append(_judgement(lease, number, position, move))
        else:
            complete = True
    if not judged and not complete:
        lease.extend(RETRY_AFTER)
        return
    with transaction.atomic():
        if lease.extend(timedelta(), tries=0, state=State.DONE if complete else State.PENDING):
            Judgement.objects.bulk_create(judged)
            if complete:
                review_done.send(Review, match=lease.review.match)


def _moves_left(review: Review) -> Iterator[tuple[int, Position, Event]]:
    last = review.judgements.values_list("event", flat=True).last() or 0
    return (move for move in moves_of(record_of(review.match)) if move[0] > last)


def _judgement(lease: Lease, number: int, position: Position, move: Event) -> Judgement:
    answer = pools.background.submit(judge_in_depth, number, position, move)
    deadline = timezone.now() + LONGEST_JUDGEMENT
    while wait([answer], LEASE.total_seconds() / 3).not_done:
        if timezone.now() > deadline or not lease.extend(LEASE):
            answer.cancel()
            raise TimeoutError(f"No judgement of event {number} came")
    found, depth = answer.result()
    proved_won = found.exact and found.before == 1
    return Judgement(
        review=lease.review,
        event=number,
        seat=found.seat,
        exact=found.exact,
        before=found.before,
        after=found.after,
        best=list(found.best),
        better=found.better or "",
        hindsight=found.hindsight,
        is_test=proved_won and len(found.best) < len(position.legal_moves(found.seat)),
        depth=depth,
    )
