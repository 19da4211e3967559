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
    return SafeString(
        "".join([_option(move, one, _marks_add_up(one, alone)) for move, one in offered.items()])
    )


def _marks_add_up(choice: Choice, alone: Mapping[str, tuple[str, ...]]) -> bool:
    """Whether it has just the marks that each of its picks has as a move of its own."""
    if not alone or len(choice.picks) < 2:
        return False
    return set(choice.marks) == {mark for pick in choice.picks for mark in alone.get(pick, ())}


@lru_cache(2048)
def _option(move: str, choice: Choice, marks_add_up: bool) -> str:
    # What a move always has comes first, so that compression finds it in one piece.
    attributes = _attribute("value", move)
    if list(choice.picks) != _WORD.findall(move):
        attributes += _attribute("data-picks", " ".join(choice.picks))
    if choice.button:
        attributes += _attribute("data-button", choice.button)
    if choice.detail:
        is_last_sentence = choice.detail == choice.label.rpartition(". ")[2]
        attributes += (
            " data-detail" if is_last_sentence else _attribute("data-detail", choice.detail)
        )
    if not marks_add_up:
        attributes += _attribute("data-marks", _marks(choice))
    return f"<option{attributes}>{escape(choice.label, quote=False)}</option>"


def _marks(choice: Choice) -> str:
    """A mark that is on the pick in the same place needs no spot."""
    marks = list(choice.marks)
    for place, (mark, pick) in enumerate(zip(choice.marks, choice.picks, strict=False)):
        marks[place] = mark.removeprefix(f"{pick}:")
    return " ".join(marks)


def _attribute(name: str, value: str) -> str:
    return f' {name}="{escape(value)}"'
