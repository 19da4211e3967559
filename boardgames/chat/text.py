"""Makes typed text into one plain line, which cannot reorder or spill over its neighbours."""

import unicodedata

from django.utils.translation import gettext as _

from boardgames.chat.models import MAX_LENGTH
from boardgames.web.refusals import Invalid

JOINERS = "\u200c\u200d"
"""The only format characters that are kept: Persian and many emoji need them."""
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""They draw nothing, yet Unicode does not count them as spaces."""
MAX_MARKS = 4
"""On one letter."""


def tidy(typed: str) -> str:
    kept, marks = [], 0
    for character in typed:
        category = unicodedata.category(character)
        if character.isspace() or character in BLANKS:
            kept.append(" ")
        elif category not in {"Cc", "Cf", "Cs"} or character in JOINERS:
            marks = marks + 1 if _draws_nothing_alone(character) else 0
            if marks <= MAX_MARKS:
                kept.append(character)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def checked(typed: str) -> str:
    # Far too long a text is refused unread.
    text = tidy(typed) if len(typed) <= 10 * MAX_LENGTH else typed
    if len(text) > MAX_LENGTH:
        refusal = _("A message has at most %(limit)s characters. Yours has %(length)s.")
        raise Invalid(refusal % {"limit": MAX_LENGTH, "length": len(text)}, code="message_too_long")
    if all(map(_draws_nothing_alone, text.replace(" ", ""))):
        raise Invalid(_("Type a message first."), code="message_empty")
    return text


def _draws_nothing_alone(character: str) -> bool:
    return character in JOINERS or unicodedata.category(character) in {"Mn", "Me"}
