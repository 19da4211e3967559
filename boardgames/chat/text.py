"""Makes typed text into one plain line, which cannot reorder or spill over its neighbours."""

import regex
from django.utils.translation import gettext as _

from boardgames.chat.models import MAX_LENGTH
from boardgames.web.refusals import Invalid
from boardgames.web.text import clean

MAX_MARKS = 4
"""On one letter."""
_CONTROLS = regex.compile(r"[[\p{Cc}\p{Cs}]--\s]", regex.VERSION1)
_MARK = r"[\u200c\u200d]{0,2}[\p{Mn}\p{Me}]"
_EXCESS_MARKS = regex.compile(rf"((?:{_MARK}){{{MAX_MARKS}}})(?:{_MARK})+")
_NOTHING_TO_SEE = regex.compile(r"[\s\p{Mn}\p{Me}\p{Cf}]*")


def tidy(typed: str) -> str:
    return " ".join(_EXCESS_MARKS.sub(r"\1", clean(_CONTROLS.sub("", typed))).split())


def checked(typed: str) -> str:
    # Far too long a text is refused unread.
    text = tidy(typed) if len(typed) <= 10 * MAX_LENGTH else typed
    if len(text) > MAX_LENGTH:
        refusal = _("A message has at most %(limit)s characters. Yours has %(length)s.")
        raise Invalid(refusal % {"limit": MAX_LENGTH, "length": len(text)}, code="message_too_long")
    if _NOTHING_TO_SEE.fullmatch(text):
        raise Invalid(_("Type a message first."), code="message_empty")
    return text
