import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardgames.chat.text import tidy
from boardgames.web.text import clean, fold

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
SPELT_WITH_THE_UNSEEN = {
    "flag": SCOTLAND,
    "family": "👨\u200d👩\u200d👧\u200d👦",
    "skin": "👩🏽\u200d🚀",
    "rainbow": "🏳\ufe0f\u200d🌈",
    "nod": "🙂\u200d↕\ufe0f",
    "key": "1\ufe0f\u20e3",
    "heart": "❤\ufe0f",
    "country": "🇫🇷",
    "persian": "می\u200cخواهم",
    "hindi": "क्\u200dष",
    "kanji": "葛\U000e0100",
}
ODD = "a é\u0301\r\n\u00a0\u200b\u200c\u200d\u202c\ufe0f\u20e3بバ❤1İß" + SCOTLAND


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        ("\ufeff\u202a birch\u200b\u202c\n", "birch"),
        ("bi\u00adr\u2060c\u200dh\ufe0f\u200c\ufffc", "birch"),
        ("birch\U000e0067\U000e007f\u3164", "birch"),
        ("a\u00a0b\u202fc\u3000d", "a b c d"),
        ("a\r\nb\rc\u2028d\ve", "a\nb\nc\nd\ne"),
        ("Zoe\u200b\u0308\u2011W", "Zoë-W"),
        ("x" + "\u0316\u200b" * 99, "x" + "\u0316" * 30),
    ],
)
def test_cleaning_leaves_what_the_writer_saw(pasted, meant):
    assert clean(pasted) == meant


@pytest.mark.parametrize("whole", SPELT_WITH_THE_UNSEEN.values(), ids=SPELT_WITH_THE_UNSEEN)
def test_emoji_and_scripts_arrive_whole_in_fields_and_in_chat(whole):
    assert clean(f"\u200e{whole} {whole}\u200b") == tidy(f"{whole}\n{whole}") == f"{whole} {whole}"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(ODD))
def test_cleaning_never_changes_what_a_search_finds(text):
    assert fold(clean(text)) == fold(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *[("Échange", "echange"), ("STRASSE", "Straße"), ("İZMİR", "ızmır"), ("Łódź", "lodz")],
        *[("ΟΔΌΣ", "οδος"), ("Ёлка", "елка"), ("ﾊﾞｶ", "バカ"), ("𝐅𝐨𝐨𝐥", "ｆｏｏｌ")],
        *[("l’as  — Œil", "l'as - oeil"), ("שָׁלוֹם", "שלום"), ("❤\ufe0f", "❤")],
    ],
)
def test_folding_joins_the_spellings_of_a_word(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(("one", "other"), [("バカ", "ハカ"), ("мой", "мои"), ("कुल", "कल")])
def test_folding_keeps_different_letters_apart(one, other):
    assert fold(one) != fold(other)
