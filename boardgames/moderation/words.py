"""Finds the operator's watched words and phrases: whole, in any case, with or without accents."""

from functools import lru_cache

import regex

from boardgames.web.text import fold

_WORD = r"[\p{L}\p{M}\p{N}]+"
_WORDS = regex.compile(_WORD)
_PHRASE = regex.compile(rf"{_WORD}(?:[ '_-]+{_WORD})*")
# These scripts put no space between words, or in Korean, none before a word's ending.
_UNSPACED = (
    r"[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}"
    r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]"
_SIGN = r"[\p{P}\p{Sc}\p{Sm}]"
_STARTS_INSIDE, _ENDS_INSIDE = (
    regex.compile(rf"{pair}|\p{{Katakana}}{{2}}|.\p{{M}}", regex.VERSION1)
    for pair in (f"{_LETTER}[{_LETTER}{_SIGN}]", f"[{_LETTER}{_SIGN}]{_LETTER}")
)


def found_in(text: str, word_list: str) -> list[str]:
    """Any punctuation may part a phrase's words. An entry with other signs is sought as typed."""
    said = fold(text)
    words = _words_of(said)
    return [
        line
        for (entry, is_phrase), line in _entries(word_list).items()
        if _stands_whole(entry, words if is_phrase else said)
    ]


@lru_cache(maxsize=1)
def _entries(word_list: str) -> dict[tuple[str, bool], str]:
    entries = {}
    for line in word_list.splitlines():
        if entry := fold(line):
            is_phrase = bool(_PHRASE.fullmatch(entry))
            entries[_words_of(entry) if is_phrase else entry, is_phrase] = line.strip()
    return entries


def _words_of(text: str) -> str:
    return " ".join(_WORDS.findall(text))


def _stands_whole(entry: str, text: str) -> bool:
    start = text.find(entry)
    while start >= 0:
        starts_inside = start > 0 and _STARTS_INSIDE.match(text, start - 1)
        if not starts_inside and not _ENDS_INSIDE.match(text, start + len(entry) - 1):
            return True
        start = text.find(entry, start + 1)
    return False
