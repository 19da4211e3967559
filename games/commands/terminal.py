"""Writes lines that a terminal shows as text, whatever a record or a file's name holds."""

import shutil
import textwrap
import unicodedata
from typing import TextIO

MAX_WIDTH = 100
CONTROL_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def escaped(text: str) -> str:
    r"""The text with each control character spelled out, as in `\x1b`."""
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def wrapped(text: str, indent: str = "  ", hanging: str | None = None) -> list[str]:
    width = min(max(shutil.get_terminal_size().columns, 40), MAX_WIDTH)
    return textwrap.wrap(
        text,
        width,
        initial_indent=indent,
        subsequent_indent=indent if hanging is None else hanging,
        break_on_hyphens=False,
    )


def write_lines(stream: TextIO, *lines: str) -> None:
    text = "".join(escaped(line) + "\n" for line in lines)
    encoding = stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()


def _is_control(char: str) -> bool:
    return (
        unicodedata.category(char) in CONTROL_CATEGORIES
        or unicodedata.bidirectional(char) in DIRECTION_CONTROLS
    )
