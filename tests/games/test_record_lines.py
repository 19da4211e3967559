import io

import pytest

from games.record_json import MAX_BYTES, read_json
from games.record_lines import record_lines


class Trickle(io.BytesIO):
    def read1(self, size=-1):
        return super().read1(1)


class Endless(io.BufferedIOBase):
    def read(self, size=-1):
        return b"x" * size

    read1 = read


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_lines_are_numbered_and_blank_ones_skipped(encoding, end, stream):
    # In UTF-16, these characters' bytes include those of a line feed.
    tricky = "\u0100\u0a05\u0100\u2028"
    data = f'\ufeff{end}"{tricky}"{end} {end}{end}2'.encode(encoding)
    lines = [(number, read_json(line)) for number, line in record_lines(stream(data))]
    assert lines == [(2, tricky), (5, 2)]


@pytest.mark.parametrize("end", ["\n", "\r"])
def test_a_line_is_handed_over_before_any_more_is_read(end):
    stream = Trickle(f"[1]{end}[2]".encode())
    assert next(record_lines(stream)) == (1, b"[1]")
    assert stream.tell() == 4


def test_an_oversized_line_is_cut_and_the_next_is_whole():
    (_, oversized), following = record_lines(io.BytesIO(b"x" * 3 * MAX_BYTES + b"\n[]\n"))
    assert MAX_BYTES < len(oversized) < 2 * MAX_BYTES
    assert following == (2, b"[]")


def test_an_endless_line_ends_the_reading():
    assert [number for number, _ in record_lines(Endless())] == [1]
