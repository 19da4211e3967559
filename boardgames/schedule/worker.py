"""Runs each lane of jobs on a thread of its own."""

import logging
import time
from threading import Event, Thread

from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from boardgames.schedule import jobs, pools
from boardgames.web import precedence
from boardgames.web.transactions import is_deadlock

logger = logging.getLogger(__name__)

STOP_SECONDS = 2
PAUSE_AFTER_FAILURE = 1


class Worker:
    def __init__(self, *, web: bool, work: bool) -> None:
        """`web` runs the lanes of a web process, and `work` all the others."""
        autodiscover_modules("due")
        self.lanes = [lane for lane in jobs.lanes.values() if (web if lane.web else work)]
        self.stopping = Event()
        # Daemons: whatever one of them is cut off from falls due again when its lease ends.
        self.threads = [
            Thread(target=self._run, args=[lane], name=lane.name, daemon=True)
            for lane in self.lanes
        ]

    def start(self) -> None:
        for thread in self.threads:
            thread.start()

    def stop(self) -> None:
        self.stopping.set()
        for lane in self.lanes:
            lane.woken.set()
        pools.end_children()
        deadline = time.monotonic() + STOP_SECONDS
        for thread in self.threads:
            if thread.is_alive():
                thread.join(max(0, deadline - time.monotonic()))

    def _run(self, lane: jobs.Lane) -> None:
        while not self.stopping.is_set():
            lane.woken.clear()
            if not all([_attempt(job) for job in lane.jobs]):  # noqa: C419 (every job runs)
                self.stopping.wait(PAUSE_AFTER_FAILURE)
            lane.woken.wait(lane.pause)
        connection.close()


def _attempt(job: jobs.Job) -> bool:
    try:
        with precedence.giving_way():
            job(timezone.now())
    except Exception as error:
        if isinstance(error, OperationalError | InterfaceError) and not is_deadlock(error):
            logger.warning("%s waits for the database: %s", job.__name__, error)
        else:
            logger.exception("%s failed", job.__name__)
    else:
        return True
    finally:
        close_old_connections()
    return False
