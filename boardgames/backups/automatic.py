"""The backups that a site on SQLite takes of itself: each day, and before it migrates.

A child process imports this before Django is set up, so it must import no model.
"""

import logging
import multiprocessing
import os
import signal
import time
from datetime import datetime
from pathlib import Path
from threading import Thread

import django
from django.conf import settings
from django.db import connection
from django.utils import timezone

from boardgames.backups import archive, saving, schema

logger = logging.getLogger(__name__)

DAILY_KEPT = 7
BEFORE_MIGRATING_KEPT = 3
DRAFT_SECONDS = 3600
"""A draft untouched for this long was left by a process that was killed."""


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def before_migrating() -> None:
    """Refuse a later version's database, and back up an earlier one's."""
    schema.refuse_later_database()
    if connection.vendor != "sqlite" or not (done := schema.applied()) or not schema.is_behind():
        return
    # Named for the state too, so that an upgrade that keeps failing pushes out no older backup.
    path = folder() / f"before-migrating-{timezone.now():%Y-%m-%d}-{len(done):04}.backup"
    _take(path, "before-migrating-*.backup", BEFORE_MIGRATING_KEPT)


def start_daily(now: datetime) -> None:
    """In a child, since a thread would compete with moves for the interpreter."""
    path = folder() / f"daily-{now:%Y-%m-%d}.backup"
    if not path.exists():
        child = multiprocessing.get_context("spawn").Process(target=_in_child, args=[path])
        child.start()
        Thread(target=child.join, daemon=True).start()


def take_daily(path: Path) -> None:
    _take(path, "daily-*.backup", DAILY_KEPT)


def _in_child(path: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    django.setup()
    try:
        take_daily(path)
    except (archive.Refused, OSError) as error:
        logger.error("The daily backup failed, and will be tried again in an hour: %s", error)


def _take(path: Path, pattern: str, kept: int) -> None:
    folder().mkdir(mode=0o700, exist_ok=True)
    for draft in folder().glob(f".*{archive.DRAFT_SUFFIX}"):
        if time.time() - draft.stat().st_mtime > DRAFT_SECONDS:
            draft.unlink(missing_ok=True)
    saving.save(path)
    # One with a later date was taken while the machine's clock ran ahead, and goes first.
    others = sorted(set(folder().glob(pattern)) - {path}, reverse=True)
    others.sort(key=lambda other: other > path)
    for old in others[kept - 1 :]:
        old.unlink(missing_ok=True)
