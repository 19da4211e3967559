"""Work that must happen later. An app registers its own in a module named `due`."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from threading import Event, Timer
from typing import TypeVar

from django.db import InterfaceError, OperationalError, models, transaction

from boardgames.schedule.models import Chore
from boardgames.web.transactions import is_deadlock

logger = logging.getLogger(__name__)

Job = Callable[[datetime], object]
JobT = TypeVar("JobT", bound=Job)
RowT = TypeVar("RowT", bound=models.Model)

CHORE_LEASE = timedelta(minutes=10)
_LEEWAY = timedelta(seconds=30)
"""For a row that another process has put off since we read the time."""


@dataclass
class Lane:
    """Jobs that share a thread, so that a slow lane delays no other."""

    name: str
    pause: float
    web: bool
    """Whether it runs in each web process, instead of in each worker."""
    jobs: list[Job] = field(default_factory=list)
    woken: Event = field(default_factory=Event)


lanes: dict[str, Lane] = {}
chores: dict[str, tuple[timedelta, Job]] = {}
_longest_waits: dict[tuple[type[models.Model], str], timedelta] = {}
_latest_look: datetime | None = None


def lane(name: str, *, pause: float, web: bool = False) -> Callable[[JobT], JobT]:
    """Call a job with the time, again and again, with at most `pause` seconds in between."""

    def register(job: JobT) -> JobT:
        lanes.setdefault(name, Lane(name, pause, web)).jobs.append(job)
        return job

    return register


def wake(name: str) -> None:
    """Cut a lane's pause short, once the transaction commits, if it runs in this process."""
    if name in lanes:
        transaction.on_commit(lanes[name].woken.set)


def wake_in(name: str, seconds: float) -> None:
    """The same from any thread, after a while, and whatever becomes of a transaction."""
    if name in lanes:
        timer = Timer(seconds, lanes[name].woken.set)
        timer.daemon = True
        timer.start()


def every(period: timedelta, key: str = "") -> Callable[[JobT], JobT]:
    """Have one of the workers call a job with the time, once in each period.

    Its due time is stored under `key`, which must outlast any move of the job.
    """

    def register(job: JobT) -> JobT:
        chores[key or f"{job.__module__}.{job.__name__}"] = period, job
        return job

    return register


def waits_at_most(model: type[models.Model], longest: timedelta, column: str = "due_at") -> None:
    """A row that is due later than this was put off before the machine's clock was set back."""
    _longest_waits[model, column] = longest


def claim(
    rows: models.QuerySet[RowT],
    now: datetime,
    lease: timedelta,
    *,
    column: str = "due_at",
    limit: int = 100,
) -> Iterator[RowT]:
    """Each due row that this worker wins. It falls due again unless dealt with within the lease."""
    began = time.monotonic()
    for row in rows.filter(**{f"{column}__lte": now}).order_by(column)[:limit]:
        unchanged = rows.model._default_manager.filter(pk=row.pk, **{column: getattr(row, column)})
        spent = timedelta(seconds=int(time.monotonic() - began))
        if unchanged.update(**{column: now + spent + lease}):
            yield row


@contextmanager
def isolated(what: str) -> Iterator[None]:
    """Log a fault in one piece of work, so that it holds up no other."""
    try:
        yield
    except Exception as error:
        if isinstance(error, OperationalError | InterfaceError) and not is_deadlock(error):
            raise  # The database is away, and the rest would fail too.
        logger.exception("%s failed", what)


@lane("chores", pause=5)
def allow_for_a_clock_set_back(now: datetime) -> None:
    """Also at the start, since it may have been set back while the site was stopped."""
    global _latest_look
    if _latest_look is None or now < _latest_look:
        if _latest_look:
            logger.warning("This machine's clock was set back by about %s.", _latest_look - now)
        for name, (period, _job) in chores.items():
            _bring_forward(Chore.objects.filter(name=name), "due_at", max(period, CHORE_LEASE), now)
        for (model, column), longest in _longest_waits.items():
            _bring_forward(model._default_manager.all(), column, longest, now)
    _latest_look = now


def _bring_forward(
    rows: models.QuerySet[RowT], column: str, longest: timedelta, now: datetime
) -> None:
    rows.filter(**{f"{column}__gt": now + longest + _LEEWAY}).update(**{column: now})


@lane("chores", pause=5)
def do_chores(now: datetime) -> None:
    if missing := chores.keys() - Chore.objects.values_list("name", flat=True):
        Chore.objects.bulk_create([Chore(name, now) for name in missing], ignore_conflicts=True)
    for chore in claim(Chore.objects.filter(name__in=chores), now, CHORE_LEASE):
        period, job = chores[chore.name]
        with isolated(chore.name):
            job(now)
        Chore.objects.filter(pk=chore.pk).update(due_at=now + period)
