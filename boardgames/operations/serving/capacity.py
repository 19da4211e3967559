"""How many connections a process takes, so that it never runs out of files for its own work.

A new file gets the lowest free number, so that number tells how many are open.
"""

import os
import resource
from contextlib import suppress

WANTED_FILES = 65_536
SHARE_FOR_SOCKETS = 3 / 4
"""The rest is for pages, which poll when their socket is refused."""
SHARE_FOR_CONNECTIONS = 7 / 8


def raise_file_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, WANTED_FILES)
    if soft < wanted:
        with suppress(ValueError, OSError):  # macOS has a lower ceiling than it reports.
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def has_room_for_socket(number: int) -> bool:
    return number < _file_limit() * SHARE_FOR_SOCKETS


def has_room_for_connection() -> bool:
    try:
        number = os.open(os.devnull, os.O_RDONLY)
    except OSError:
        return False
    os.close(number)
    return number < _file_limit() * SHARE_FOR_CONNECTIONS


def _file_limit() -> int:
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
