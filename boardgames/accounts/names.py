"""What a name may be, and when two names would be taken for each other."""

import hashlib
import re
import string
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH = 2
MAX_LENGTH = 30
SEPARATORS = "-_."

# The Latin letters in everyday use that Unicode does not split into a base and an accent.
UNSPLIT_LETTERS = {
    **dict(zip("ðđħłŋøŧþə", "ddhlnotpe", strict=True)),
    "æ": "ae",
    "œ": "oe",
}
# Case is folded first, so a capital I, which passes for l, arrives here as i.
LOOK_ALIKES: dict[str, str | int | None] = {"i": "l", "1": "l", "0": "o", "m": "rn", "w": "vv"}


class Reserved(NamedTuple):
    """Where each is reserved: so "AdminBob" and "Easy-Bot" are, "badminton" and "Abbot" are not."""

    as_start: tuple[str, ...]
    as_word: tuple[str, ...]
    as_name: tuple[str, ...]


FOR_STAFF = Reserved(
    as_start=("admin", "moderator"),
    as_word=("admin", "administrator", "moderator", "staff", "official"),
    as_name=("boardgames", "mod", "support", "system"),
)
FOR_THE_SITE = Reserved(
    as_start=("deleted",),
    as_word=("bot", "deleted"),
    as_name=("anonymous", "computer", "guest", "you"),
)
_FOR_THE_SITE_BUT_BOT = FOR_THE_SITE._replace(as_word=("deleted",))
_THE_SITES_BOTS = re.compile(r"bot[\dlo]{0,3}([a-z]|rn|vv|even[a-z]?)?")
"""The skeletons of Bot-1, Bot-2A, Bot-even and their like."""

RETIRED: list[Callable[[str], bool]] = []
"""Higher apps add here the checks for names that nobody holds, and that still count as taken."""


def tidy(name: str) -> str:
    """The name as it is stored: no stray spaces, full-width letters or loose accents."""
    return unicodedata.normalize("NFKC", name).strip()


def fold(name: str) -> str:
    """The same for every way of capitalising a name, the Turkish dotted and dotless i too."""
    return tidy(name).upper().casefold().replace("i\N{COMBINING DOT ABOVE}", "i")


def skeleton(name: str) -> str:
    """The same for all names that a hurried reader would take for each other."""
    plain = _unaccented(name).translate(str.maketrans("", "", SEPARATORS))
    return plain.translate(str.maketrans(LOOK_ALIKES))


def digest(name: str) -> str:
    """Stands for a name and its look-alikes, where the name itself may not be kept."""
    return hashlib.sha256(skeleton(name).encode(errors="replace")).hexdigest()


def is_retired(name: str) -> bool:
    return any(check(name) for check in RETIRED)


def validate_spelling(name: str) -> None:
    """Hold names to the Latin alphabet, where every look-alike is known."""
    name = tidy(name)
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(
            _("Use %(min)d to %(max)d characters."),
            code="length",
            params={"min": MIN_LENGTH, "max": MAX_LENGTH},
        )
    for character in name:
        if character not in SEPARATORS and not _is_letter_or_digit(character):
            raise _refusal_of(character)
    if name[0] in SEPARATORS or name[-1] in SEPARATORS:
        raise ValidationError(_("Start and end the name with a letter or a digit."), code="edge")


def is_reserved(name: str, *, for_staff: bool = False, for_bot: bool = False) -> bool:
    """Whether the name passes for a bot, a deleted player or, unless it is for one, staff.

    A bot account may say that it is a bot, but may not pass for one of the site's.
    """
    if for_bot:
        imitates = _imitates(name, _FOR_THE_SITE_BUT_BOT) or _imitates(name, FOR_STAFF)
        return imitates or bool(_THE_SITES_BOTS.fullmatch(skeleton(name)))
    return _imitates(name, FOR_THE_SITE) or (not for_staff and _imitates(name, FOR_STAFF))


def _imitates(name: str, reserved: Reserved) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", tidy(name))
    words = [name, *re.split(f"[{SEPARATORS}]", spaced)]
    return (
        skeleton(name).startswith(tuple(map(skeleton, reserved.as_start)))
        or any(_reads_as(word, reserved.as_word) for word in words)
        or _reads_as(name, reserved.as_name)
    )


def _reads_as(text: str, words: tuple[str, ...]) -> bool:
    readings = {skeleton(text), skeleton(text.rstrip(string.digits))}
    return not readings.isdisjoint(map(skeleton, words))


def _unaccented(text: str) -> str:
    split = unicodedata.normalize("NFD", fold(text))
    return "".join(UNSPLIT_LETTERS.get(c, c) for c in split if not unicodedata.combining(c))


def _is_letter_or_digit(character: str) -> bool:
    plain = _unaccented(character)
    return plain.isascii() and plain.isalnum()


def _refusal_of(character: str) -> ValidationError:
    if character.isspace():
        return ValidationError(_("A name has no spaces. Join its words with - or _."), code="space")
    # The character may be invisible, or the twin of an allowed one, so its Unicode name is given.
    described = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    if unicodedata.category(character)[0] in "LNPS":
        described = f"{character} ({described})"
    return ValidationError(
        _("A name cannot hold this character: %(character)s. Use Latin letters, digits and - _ ."),
        code="character",
        params={"character": described},
    )
