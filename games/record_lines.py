"""Splits a stream of JSON Lines into records, handing each over as soon as its line ends."""

import re
from collections.abc import Iterator
from io import BufferedIOBase

from games.record_json import BOM, MAX_BYTES, encoding_of

CHUNK_BYTES = 64 * 1024
ENDLESS_BYTES = 64 * MAX_BYTES


def record_lines(stream: BufferedIOBase) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number, as bytes for `read_record`.

    A line over the size limit is handed over at once, still too large, and the rest of it is
    dropped. One that passes `ENDLESS_BYTES` ends the reading.
    """
    head = stream.read(2)
    encoding = encoding_of(head)
    # Only the stream's first line has a BOM, so UTF-16 lines are each given one.
    mark = b"" if encoding == "utf-8" else BOM.encode(encoding)
    for number, line in _lines(_pieces(stream, head, encoding)):
        if len(line) > MAX_BYTES or line.decode(encoding, "replace").lstrip(BOM).strip():
            yield number, mark + line


def _lines(pieces: Iterator[tuple[bytes, str]]) -> Iterator[tuple[int, bytes]]:
    number, line, size, last_end = 1, bytearray(), 0, ""
    for piece, end in pieces:
        if not piece and last_end + end == "\r\n":
            last_end = ""
            continue
        last_end = end
        already_refused = size > MAX_BYTES
        size += len(piece)
        if not already_refused:
            line += piece
            if end or size > MAX_BYTES:
                yield number, bytes(line)
                line.clear()
        if size > ENDLESS_BYTES:
            return
        if end:
            number, size = number + 1, 0
    if line:
        yield number, bytes(line)


def _pieces(stream: BufferedIOBase, head: bytes, encoding: str) -> Iterator[tuple[bytes, str]]:
    """Runs of bytes as they arrive, each with the CR or LF that ended it, if one did."""
    width = len("\n".encode(encoding))
    line_end = re.compile("\r".encode(encoding) + b"|" + "\n".encode(encoding))
    chunk, pending = head, b""
    while chunk:
        pending += chunk
        start = 0
        for found in line_end.finditer(pending):
            # In UTF-16, halves of two neighbouring characters can look like a line end.
            if found.start() % width == 0:
                yield pending[start : found.start()], found[0].decode(encoding)
                start = found.end()
        whole = len(pending) - len(pending) % width
        if whole > start:
            yield pending[start:whole], ""
        pending = pending[whole:]
        chunk = stream.read1(CHUNK_BYTES)
    if pending:
        yield pending, ""
