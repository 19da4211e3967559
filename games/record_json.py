"""Bytes from anywhere to plain JSON values, within limits, or a sentence that says why not."""

import codecs
import json
import math
import re
import unicodedata
from typing import NoReturn

from django.utils.translation import gettext as _

MAX_BYTES = 1024 * 1024
MAX_DEPTH = 32
MAX_DIGITS = 100
MAX_QUOTED_LENGTH = 40

BOM = "\ufeff"
_BYTE_ORDERS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
SURROGATE = re.compile("[\ud800-\udfff]")
_CURLY_END = re.compile(r"[“”»](?=\s*(?:[:,\]}]|$))")


class BadJson(Exception):
    pass


def read_json(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise BadJson(
            _("The record is too large. The limit is %(limit)s bytes.") % {"limit": MAX_BYTES}
        )
    text = _decode(data)
    if not text.strip():
        raise BadJson(_("The record is empty."))
    try:
        value = json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except json.JSONDecodeError as error:
        raise BadJson(_syntax_fault(error)) from None
    except RecursionError:
        _refuse_depth()
    _check(value, depth=1)
    return value


def encoding_of(data: bytes) -> str:
    """UTF-8, or UTF-16 with its byte order. Two bytes tell, so a stream need not wait for more."""
    return _BYTE_ORDERS.get(data[:2]) or json.detect_encoding(data[:2])


def shortened(text: str) -> str:
    """A piece of the input that is safe to quote in a refusal."""
    start = SURROGATE.sub("\ufffd", text[:MAX_QUOTED_LENGTH])
    shown = "".join(one if one.isprintable() else f"<{described(one)}>" for one in start)
    return shown if len(text) <= MAX_QUOTED_LENGTH else shown + "…"


def described(character: str) -> str:
    """For a message, since the character may be unseen, or the twin of an allowed one."""
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()


def changed_character(text: str, position: int) -> str:
    """The refusal of a character that a mail or chat program has put in."""
    message = _(
        "The record has the character %(character)s in line %(line)s, column %(column)s."
        " JSON needs plain spaces and straight quotes, which mail and chat programs may change."
    )
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    return message % {"character": described(text[position]), "line": line, "column": column}


def _decode(data: bytes) -> str:
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise BadJson(_("The record is not UTF-8 or UTF-16 text. Save it as UTF-8.")) from None
    if "\0" in text:
        raise BadJson(_("The record is not UTF-8 or UTF-16 text. Save it as UTF-8."))
    # One kind of line end, so that a fault's line number is the one that an editor shows.
    return re.sub(r"\r\n?", "\n", text.lstrip(BOM))


def _syntax_fault(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].strip(), error.doc[error.pos :].strip()
    if not error.doc[error.pos : error.pos + 1].isascii():
        return changed_character(error.doc, error.pos)
    # After a curly closing quote, the reader stumbles only further on.
    if curly := _CURLY_END.search(error.doc, error.pos - error.colno + 1, error.pos):
        return changed_character(error.doc, curly.start())
    if not rest or error.msg.startswith("Unterminated"):
        message = _("The record is cut short: its JSON breaks off in line %(line)s.")
    elif error.doc[error.pos] == "\n":
        message = _("Line %(line)s ends inside quotes. A mail program may have wrapped it.")
    elif error.colno == 1 and rest.startswith(">"):
        message = _("The record is quoted from a mail: remove the > that starts line %(line)s.")
    elif error.msg == "Extra data" and rest.startswith("{"):
        message = _("Only one record is expected here, but another starts in line %(line)s.")
    elif rest.startswith(("//", "/*", "#")):
        message = _("JSON allows no comments: remove the one in line %(line)s.")
    elif rest.startswith("```"):
        message = _("The record is in a Markdown fence: remove the ``` in line %(line)s.")
    # Python 3.13 points at the comma, and earlier versions at the bracket.
    elif re.match(r",\s*[]}]", rest) or (before.endswith(",") and rest[0] in "]}"):
        message = _("JSON allows no comma before a closing bracket: see line %(line)s.")
    else:
        message = _("The record is not valid JSON: see line %(line)s, column %(column)s.")
    return message % {"line": error.lineno, "column": error.colno}


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if key in members:
            raise BadJson(
                _("The key “%(key)s” appears twice in one object.") % {"key": shortened(key)}
            )
        members[key] = value
    return members


def _integer(text: str) -> int:
    if len(text.removeprefix("-")) > MAX_DIGITS:
        raise BadJson(_("A number has more than %(limit)s digits.") % {"limit": MAX_DIGITS})
    return int(text)


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise BadJson(_("“%(text)s” is not a finite number.") % {"text": shortened(text)})
    # JSON has one kind of number, and some programs write 1 as 1.0.
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _check(value: object, depth: int) -> None:
    if isinstance(value, str) and SURROGATE.search(value):
        raise BadJson(
            _("The text “%(text)s” holds half of a Unicode character (a lone surrogate).")
            % {"text": shortened(value)}
        )
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            _refuse_depth()
        for member in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(member, depth + 1)


def _refuse_depth() -> NoReturn:
    raise BadJson(
        _("The record is nested more than %(limit)s levels deep.") % {"limit": MAX_DEPTH}
    ) from None
