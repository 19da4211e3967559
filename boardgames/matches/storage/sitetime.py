"""The time that clocks go by: real time, less all the time for which the site was down.

Each web process writes a heartbeat. A gap in it is added to the site's downtime, which gives that
time back to every clock at once. While only slow clocks run, a process rests: it knows that it is
up, and writes seldom. A crash then gives those clocks a few minutes too many.

A machine's clock that is set forward looks like an outage. One that is set back is the opposite,
and is taken off the downtime, so the site's time runs on through both.
"""

from dataclasses import dataclass
from datetime import datetime

from django.db import connection, transaction
from django.utils import timezone

from boardgames.matches.models import Heartbeat

LONGEST_GAP = 3.0
LONGEST_GAP_AT_START = 1.5
"""A beat this recent is another process's, so the site was never down."""
TIME_TO_RECONNECT = 5.0
LONGEST_REST = 600.0


@dataclass
class LastBeat:
    at: float | None = None
    """None at the start, and after a failure."""
    downtime: float = 0.0
    awake_at: float = 0.0
    """When the process last saw the database answer, without writing."""
    resting: bool = False
    written_at: float = 0.0
    """As `at`, but it outlasts a failure."""


last = LastBeat()


def now() -> float:
    """For a web process. While its own heartbeat is fresh, nobody can have seen a gap."""
    real = timezone.now().timestamp()
    if last.at is None or not 0 <= real - last.at <= LONGEST_GAP:
        return beat(resting=None)
    return real - last.downtime


def at(moment: datetime) -> float:
    """The site's time at a recent moment."""
    return now() - max(0, (timezone.now() - moment).total_seconds())


def beat(*, resting: bool | None = False) -> float:
    """`resting` is None from a process that may not be watching, and takes the others' word."""
    try:
        with transaction.atomic():
            _require_room()
            rows = Heartbeat.objects.select_for_update()
            heartbeat, _ = rows.get_or_create(pk=1, defaults={"at": timezone.now().timestamp()})
            real = timezone.now().timestamp()
            gap = real - _last_seen_up(heartbeat, real)
            longest = LONGEST_GAP_AT_START if last.at is None else LONGEST_GAP
            if resting is not None:
                heartbeat.resting = resting
            elif heartbeat.resting:
                longest += LONGEST_REST
            if gap > longest:
                heartbeat.downtime += gap + TIME_TO_RECONNECT
            elif gap < -LONGEST_GAP:
                heartbeat.downtime += gap
            if gap >= -LONGEST_GAP and heartbeat.at <= last.written_at <= real:
                # Our last beat may have been rolled back, with a move that was refused.
                heartbeat.downtime = max(heartbeat.downtime, last.downtime)
            heartbeat.at = real
            heartbeat.save()
    except BaseException:
        last.at = None
        raise
    last.downtime, last.at, last.resting = heartbeat.downtime, real, heartbeat.resting
    last.written_at, last.awake_at = real, 0.0
    return real - heartbeat.downtime


def _last_seen_up(heartbeat: Heartbeat, real: float) -> float:
    # A clock that was set back must be allowed for once, by the first process to notice.
    allowed_for = last.awake_at > real and heartbeat.downtime != last.downtime
    return heartbeat.at if last.at is None or allowed_for else max(heartbeat.at, last.awake_at)


def rest() -> None:
    """In place of a beat. The caller has just read the database."""
    real = timezone.now().timestamp()
    awake = last.at is not None and 0 <= real - max(last.at, last.awake_at) <= LONGEST_GAP
    if awake and last.resting:
        last.awake_at = real
    else:
        beat(resting=True)


def _require_room() -> None:
    """On a full disk PostgreSQL can still update the heartbeat, when it can store no move.

    So make it write a temporary file, of about 70 KB.
    """
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL work_mem = '64kB'")
            cursor.execute("SELECT count(*) FROM generate_series(1, 5000)")
            transaction.set_rollback(True)  # Puts the setting back.


def of_last_beat() -> float:
    """For a worker: the latest time at which the site is known to have been up."""
    heartbeat = Heartbeat.objects.filter(pk=1).first()
    return heartbeat.at - heartbeat.downtime if heartbeat else 0.0
