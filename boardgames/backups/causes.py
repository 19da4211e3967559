"""Why the database failed, for the one line with which a command ends."""

from pathlib import Path

from django.conf import settings
from django.db import connection

from boardgames.settings import disk


def explain(error: Exception, failure: str) -> str:
    """`failure` is a sentence with no full stop. Of a full disk SQLite says "disk I/O error"."""
    line = f"{failure} ({' '.join(str(error).split())})."
    if connection.vendor == "sqlite" and (advice := disk.lack_of_room(Path(settings.DATA_DIR))):
        return f"{line} {advice}"
    if "disk is full" in line:  # Rolling back has made some room again.
        return f"{line} Free more space on the disk that holds {settings.DATA_DIR}."
    return line
