"""Deals such as `HcRq/pMhC/RqPm` and moves such as `b2` or `a1-c3`."""

import re

from games.contract import Unreadable
from games.teatime.cards import CHARACTERS
from games.teatime.grid import Cell, Line

Deal = tuple[str, ...]
"""The rows, from the top."""

CELL = re.compile(r"([a-z])([1-9][0-9]?)", re.ASCII | re.IGNORECASE)
DASH = re.compile("[-–—]")
ROW = re.compile(f"[{CHARACTERS}{CHARACTERS.lower()}]+")


def read_deal(text: str) -> Deal:
    rows = tuple("".join(text.split()).split("/"))
    if not all(ROW.fullmatch(row) for row in rows):
        raise Unreadable("deal-notation")
    return rows


def write_deal(deal: Deal) -> str:
    return "/".join(deal)


def read_move(text: str) -> Line:
    ends = [_read_cell(part) for part in DASH.split(text)]
    if len(ends) > 2:
        raise Unreadable("move-notation")
    if len(ends) == 2 and ends[0] == ends[1]:
        raise Unreadable("same-ends", cell=ends[0].name)
    return Line(min(ends), max(ends))


def write_move(line: Line) -> str:
    if line.start == line.end:
        return line.start.name
    return f"{line.start.name}-{line.end.name}"


def _read_cell(text: str) -> Cell:
    found = CELL.fullmatch(text.strip())
    if not found:
        raise Unreadable("move-notation")
    return Cell(row=int(found[2]) - 1, column=ord(found[1].lower()) - ord("a"))
