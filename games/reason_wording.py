"""What the games' reasons share: speaking to the viewer, and lists."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.text import get_text_list
from django.utils.translation import gettext

from games.contract import Note

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Forms = tuple["StrOrPromise", ...]
"""A sentence that says "you", and then one with a `name`. One about nobody stands alone."""


def addressed(
    forms: Forms, note: Note, names: Sequence[str], viewer: int | None, **words: str
) -> str:
    """The form that suits the viewer, filled in from the note, with `words` taking precedence."""
    name = "" if note.seat is None else names[note.seat]
    return forms[0 if viewer == note.seat else -1] % {**note.params, **words, "name": name}


def listed(words: Sequence[str]) -> str:
    return str(get_text_list(list(words), gettext("and")))
