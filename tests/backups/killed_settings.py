"""A process that is killed when a migration's tables are made, and it is about to say so."""

import os
import signal

from django.db.migrations.recorder import MigrationRecorder

from boardgames.settings import *  # noqa: F403

MigrationRecorder.record_applied = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
