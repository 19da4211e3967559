import pytest

from boardgames.moderation.words import found_in


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        *[("バカ", "お前はバカだ"), ("バカ", "ﾊﾞｶ!"), ("笨蛋", "你是笨蛋吗"), ("바보", "이 바보야")],
        *[
            ("ควาย", "ไอ้ควายเอ๊ย"),
            ("fool", "お前はfoolだ"),
            ("дурак", "ДУРАК!"),
            ("कुत्ता", "तू कुत्ता है"),
        ],
        *[("a$$", "what an A$$!"), ("$hit", "oh, $hit"), ("f*ck", "f*ck."), ("🖕", "you🖕🏽too")],
        *[("t'es nul", "T’es nul"), ("low-life", "low life"), ("ass", "class ass")],
        ("fool", "f\u0336o\u0336o\u0336l\u0336"),
    ],
)
def test_an_entry_is_found_as_typed_in_every_script(entry, said):
    assert found_in(said, entry) == [entry]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        *[
            ("バカ", "ハカ"),
            ("バカ", "バカンスに行く"),
            ("कुल", "कल"),
            ("कम", "कमी"),
            ("мой", "мои"),
        ],
        *[("a$$", "what a game"), ("a$$", "an a$$et"), ("a$$", "pa$$"), ("$hit", "a good hit")],
        ("\u200b", "anything"),
    ],
)
def test_an_innocent_word_is_not_taken_for_an_entry(entry, said):
    assert found_in(said, entry) == []
