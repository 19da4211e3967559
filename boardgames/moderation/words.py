"""Finds the operator's watched words and phrases: whole, in any case, with or without accents."""

import re
import unicodedata
from functools import lru_cache

from boardgames.accounts import names

UNSEEN = ("Mn", "Cf")
"""Accents, and marks with no width that could split a word."""


def _spaced(text: str) -> str:
    split = unicodedata.normalize("NFKD", names.fold(text))
    letters = (c for c in split if unicodedata.category(c) not in UNSEEN)
    plain = "".join(names.UNSPLIT_LETTERS.get(c, c) for c in letters)
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", plain)))


@lru_cache(maxsize=1)
def _entries(word_list: str) -> dict[str, str]:
    spaced = {_spaced(line): line.strip() for line in word_list.splitlines()}
    return {words: line for words, line in spaced.items() if words.strip()}


def found_in(text: str, word_list: str) -> list[str]:
    said = _spaced(text)
    return [line for words, line in _entries(word_list).items() if words in said]
