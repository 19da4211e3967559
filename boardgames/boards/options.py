"""The legal moves as the `<option>`s of the move form, which static/js/board/choices.js reads back.

A turn can offer over a hundred, so an option leaves out whatever it would only repeat.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape

from django.utils.safestring import SafeString

from games.presentation import Choice

_WORD = re.compile(r"\w+", re.ASCII)


def options(offered: Mapping[str, Choice]) -> SafeString:
    alone = {choice.picks[0]: choice.marks for choice in offered.values() if len(choice.picks) == 1}
    written = []
    for move, choice in offered.items():
        # What a move always has comes first, so that compression finds it in one piece.
        attributes = _lasting(move, choice.picks, choice.button)
        if choice.detail:
            attributes += _detail(choice)
        if not (alone and _marks_add_up(choice, alone)):
            attributes += _marks(choice.marks, choice.picks)
        written.append(f"<option{attributes}>{escape(choice.label, quote=False)}</option>")
    return SafeString("".join(written))


@lru_cache(1024)
def _lasting(move: str, picks: tuple[str, ...], button: str) -> str:
    """Picks are left out where they are the words of the move."""
    attributes = _attribute("value", move)
    if list(picks) != _WORD.findall(move):
        attributes += _attribute("data-picks", " ".join(picks))
    return attributes + _attribute("data-button", button) if button else attributes


def _detail(choice: Choice) -> str:
    """Empty where it is the label's last sentence."""
    if choice.detail == choice.label.rpartition(". ")[2]:
        return " data-detail"
    return _attribute("data-detail", choice.detail)


def _marks_add_up(choice: Choice, alone: Mapping[str, tuple[str, ...]]) -> bool:
    """Whether it has just the marks that each of its picks has as a move of its own."""
    if len(choice.picks) < 2:
        return False
    return set(choice.marks) == {mark for pick in choice.picks for mark in alone.get(pick, ())}


@lru_cache(1024)
def _marks(marks: tuple[str, ...], picks: tuple[str, ...]) -> str:
    """A mark that is on the pick in the same place needs no spot."""
    short = [mark.removeprefix(f"{pick}:") for mark, pick in zip(marks, picks, strict=False)]
    return _attribute("data-marks", " ".join([*short, *marks[len(short) :]]))


def _attribute(name: str, value: str) -> str:
    return f' {name}="{escape(value)}"'
