"""Makes what was written outlast a power cut, and tells why a folder takes no more."""

import errno
import fcntl
import os
import tempfile
from contextlib import suppress
from pathlib import Path

_PROBE_BYTES = 1024 * 1024


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    # On macOS, fsync stops at the drive's own cache. Some network drives can do no more.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):
            fcntl.fcntl(descriptor, full_sync)


def sync_folder(folder: Path) -> None:
    """A file's name is stored in its folder, so a rename lasts only once that is synced."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        # A folder that may not be listed, or a file system that syncs none.
        if error.errno not in (errno.EACCES, errno.EINVAL):
            raise


def is_full(error: OSError) -> bool:
    return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def lack_of_room(folder: Path) -> str:
    """The cause and what to do, or "" if the folder has room."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(os.urandom(_PROBE_BYTES))  # Random, as a file system may compress.
    except OSError as error:
        if is_full(error):
            return no_room_in(folder, error)
    return ""


def no_room_in(folder: Path, error: OSError) -> str:
    return (
        f"The disk that holds {folder} is full ({error.strerror}). Free some space on it, and try"
        " again. Keep the database's -wal file, which holds the latest moves."
    )
