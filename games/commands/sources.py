"""Where a command's records come from: files, and lines of standard input."""

import sys
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from django.utils.translation import gettext as _

from games.record import Record, RecordRefused, read_record
from games.record_json import MAX_BYTES
from games.record_lines import record_lines

STANDARD_INPUT = "-"

Reading = tuple[str, Record | RecordRefused]
"""Where a record was found, and what came of reading it."""


def read_all(names: Iterable[str]) -> Iterator[Reading]:
    for name in names:
        try:
            yield from _read_lines() if name == STANDARD_INPUT else _read_file(name)
        except OSError as error:
            message = _("The file cannot be read: %(reason)s.")
            yield name, RecordRefused(message % {"reason": error.strerror or error})


def _read_file(name: str) -> Iterator[Reading]:
    with Path(name).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    yield name, _read(data)


def _read_lines() -> Iterator[Reading]:
    if sys.stdin is None:
        raise OSError(_("standard input is closed"))
    for number, data in record_lines(cast(BufferedIOBase, sys.stdin.buffer)):
        yield _("line %(number)s") % {"number": number}, _read(data)


def _read(data: bytes) -> Record | RecordRefused:
    try:
        return read_record(data)
    except RecordRefused as refused:
        return refused
