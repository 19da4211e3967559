"""Text comes through phones, mail and chat programs. `clean` takes it in; `fold` compares it."""

import unicodedata

import regex

_LINE_BREAK = regex.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
# The fillers and the empty Braille cell draw nothing, yet Unicode does not count them as spaces.
_SPACE = regex.compile(r"[\p{Zs}\u115f\u1160\u2800\u3164\uffa0]")
_HYPHEN = regex.compile(r"[\u2010\u2011]")
# U+FFFC is what dictation and copied pictures leave behind.
_UNSEEN = r"[\p{Default_Ignorable_Code_Point}\ufff9-\ufffc]"
_OTHER_SCRIPT = r"[[\p{L}\p{M}]--[\p{Latin}\p{Common}\p{Inherited}]]"
_STRAY = regex.compile(
    rf"""
    (?P<needed>
        \N{{WAVING BLACK FLAG}} [\U000e0030-\U000e007a]{{3,7}} \N{{CANCEL TAG}}  # Scotland's flag
      | \ufe0f (?=\u20e3)  # A digit on a key
      | (?<=[\p{{Emoji}}--\p{{ASCII}}] | {_OTHER_SCRIPT}) \p{{Variation_Selector}}
      | (?<=[\p{{Emoji}}--\p{{ASCII}}] \ufe0f?) \u200d (?=\p{{Extended_Pictographic}})
      | (?<={_OTHER_SCRIPT} \p{{Mn}}?) [\u200c\u200d]  # Persian and Indic spelling
      | [\u200c\u200d] (?={_OTHER_SCRIPT})
    ) | {_UNSEEN}
    """,
    regex.VERBOSE | regex.VERSION1,
)
# Unicode's own limit for safe streams. Normalising a longer run takes quadratic time.
_EXCESS_MARKS = regex.compile(r"(\p{Grapheme_Extend}{30})\p{Grapheme_Extend}+")

_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Hebrew}\p{Arabic}])\p{Mn}+")
_DECORATION = regex.compile(rf"{_UNSEEN}|\p{{Inherited}}|\N{{ARABIC TATWEEL}}")
_PLAINER = str.maketrans(
    {
        **dict(zip("ðđħłŋøŧþəё", "ddhlnotpeе", strict=True)),
        "æ": "ae",
        "œ": "oe",
        **dict.fromkeys("‘’‚ʼ", "'"),
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("–—−", "-"),
    }
)


def clean(text: str) -> str:
    """The text as its writer saw it: plain spaces, one kind of line break, and nothing unseen.

    Emoji and scripts keep the unseen characters that they are spelt with. Control characters stay
    too, for a field to refuse.
    """
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _HYPHEN.sub("-", _SPACE.sub(" ", _LINE_BREAK.sub("\n", text)))
    text = _EXCESS_MARKS.sub(r"\1", _STRAY.sub(r"\g<needed>", text))
    return unicodedata.normalize("NFC", text).strip()


def fold(text: str) -> str:
    """The same in any case or width, with or without accents, and with any spaces or quotes.

    A mark stays where it makes another letter, as in Japanese, Hindi or the Russian й.
    """
    text = clean(text)
    if not text.isascii():
        # Going through capitals takes in the Turkish dotless i.
        small = unicodedata.normalize("NFKD", text).upper().casefold()
        split = unicodedata.normalize("NFD", small)
        joined = unicodedata.normalize("NFC", _ACCENTS.sub("", split))
        text = _DECORATION.sub("", joined).translate(_PLAINER)
    return " ".join(text.lower().split())
