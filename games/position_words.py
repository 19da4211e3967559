"""What the games' position notations share: a table's pieces, then labelled words in any order.

They use only letters, digits, spaces, dots and hyphens, which an address shows as they are.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from games.contract import Illegal, Unreadable

MAX_POSITION_LENGTH = 300
NOTHING = "0"
"""Stands for a player's cards where there are none."""

_QUOTED_LENGTH = 40
_FLAGS = re.ASCII | re.IGNORECASE
# Phones turn two hyphens into a long dash, and an address has a plus for a space.
_TYPED = str.maketrans({"—": "--", "–": "-", "‐": "-", "−": "-", "/": ".", "+": " ", ",": " "})


def check_length(text: str) -> None:
    if len(text) > MAX_POSITION_LENGTH:
        raise Unreadable("position-too-long", limit=MAX_POSITION_LENGTH)


class Words:
    """A position's text. Each labelled word is taken out in turn, and the pieces are left."""

    def __init__(self, text: str, example: str) -> None:
        check_length(text)
        self._example = example
        plain = unicodedata.normalize("NFKC", text).translate(_TYPED)
        seen = "".join(one for one in plain if unicodedata.category(one) != "Cf")
        self._left = re.sub(r" ?\. ?", ".", " ".join(seen.split())).strip(".\"'“”`")
        if not self._left:
            raise Unreadable("position-empty", example=example)

    def take(self, pattern: str) -> re.Match[str] | None:
        """The one word that fits the pattern, in any letter case."""
        found = list(re.finditer(rf"(?<!\S)(?:{pattern})(?!\S)", self._left, _FLAGS))
        if len(found) > 1:
            raise Unreadable("position-repeats", first=found[0][0], second=found[1][0])
        if found:
            self._left = self._left[: found[0].start()] + self._left[found[0].end() :]
        return found[0] if found else None

    def labelled(self, label: str, pattern: str) -> str | None:
        """The value in a word such as `round2` or `deck-H2C`."""
        found = self.take(rf"{label} ?[-:=]? ?({pattern})")
        return found[1] if found else None

    def seat(self) -> int | None:
        """Whose turn it is: `p1` is seat 0."""
        # A small p first, since `P3` among spaced cards may be three of them.
        found = self.take(r"(?-i:p)(\d)") or self.take(r"p(?:layer ?)?(\d)")
        return int(found[1]) - 1 if found else None

    def pieces(self, piece: str) -> list[list[str]]:
        """What is left once the words are taken: the pieces in each group between dots."""
        for word in self._left.split():
            if not re.fullmatch(rf"(?:{piece}|\.)+", word, _FLAGS):
                raise self.unreadable(word)
        return [re.findall(piece, group, _FLAGS) for group in self._left.split(".")]

    def unreadable(self, part: str) -> Unreadable:
        shown = "".join(one if one.isprintable() else "\ufffd" for one in part[:_QUOTED_LENGTH])
        return Unreadable("position-unreadable", part=shown, example=self._example)


def check_seat(seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise Illegal("no-such-player", player=seat + 1, count=seats)


def in_rows(groups: Sequence[Sequence[str]], rows: int, columns: int) -> list[str]:
    """A table's cells in reading order. The dots between its rows may be left out."""
    if [len(group) for group in groups] not in ([columns] * rows, [rows * columns]):
        raise Unreadable("position-shape", rows=rows, columns=columns)
    return [cell for group in groups for cell in group]


def write_rows(cells: Sequence[str], columns: int) -> str:
    starts = range(0, len(cells), columns)
    return ".".join("".join(cells[start : start + columns]) for start in starts)


def counted_pattern(letters: str) -> str:
    """Fits one letter and how many there are of it, as in `S` or `S3`."""
    return rf"[{letters}](?:[1-9]\d?)?"


def read_counts(text: str) -> list[tuple[str, int]]:
    """`H2c` is two of H and one of c."""
    return [(letter, int(count or 1)) for letter, count in re.findall(r"([A-Za-z])(\d*)", text)]


def write_counts(counts: Iterable[tuple[str, int]]) -> str:
    written = (letter + (str(count) if count > 1 else "") for letter, count in counts if count)
    return "".join(written) or NOTHING
