import sys

import pytest
from django.core.exceptions import ValidationError

from boardgames.accounts import names


@pytest.mark.parametrize(
    "name",
    ["Zoë", "François", "Łukasz", "Søren", "Strauß", "Işık", "Nguyễn", "j.doe-2_x", "42", "x" * 30],
)
def test_latin_names_are_allowed_with_their_accents(name):
    names.validate_spelling(name)
    assert not names.is_reserved(name)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x", "2 to 30"),
        ("x" * 31, "2 to 30"),
        ("ann lee", "no spaces"),
        ("ann\nlee", "no spaces"),
        ("a/b", "solidus"),
        ("a?b", "question mark"),
        ("a%20b", "percent sign"),
        ("<b>", "less-than sign"),
        ("..", "Start and end"),
        ("-ann", "Start and end"),
        ("ann\0", r"u\+0000"),
        ("\N{CYRILLIC CAPITAL LETTER A}nn", "cyrillic capital letter a"),
        ("ann\N{RIGHT-TO-LEFT OVERRIDE}", "right-to-left override"),
        ("ann\N{COMBINING LONG STROKE OVERLAY}", "combining"),
        ("\N{LATIN SMALL LETTER ALPHA}nn", "alpha"),
    ],
)
def test_a_misspelt_name_is_refused_with_its_cause(name, reason):
    with pytest.raises(ValidationError, match=reason):
        names.validate_spelling(name)


def test_every_allowed_character_folds_alike_in_any_case_and_fits_the_columns():
    allowed = [
        character
        for character in map(chr, range(sys.maxunicode // 8))
        if names.tidy(character) == character and names._is_letter_or_digit(character)
    ]
    assert len(allowed) > 500
    for character in allowed:
        assert names.fold(character.upper()) == names.fold(character.lower()), character
        assert 1 <= len(names.skeleton(character)) <= 2, character
        assert len(names.fold(character)) <= 2, character


@pytest.mark.parametrize(
    "name",
    ["admin", "Adm1n", "adrnin", "adminbob", "TheAdmin", "M0derator", "mod", "site-staff", "B0T"],
)
def test_names_that_pass_for_staff_or_bots_are_reserved(name):
    assert names.is_reserved(name)


@pytest.mark.parametrize("name", ["bot3", "EasyBot", "deleted-17", "DeletedPlayer", "Guest42"])
def test_not_even_staff_pass_for_a_bot_or_a_deleted_player(name):
    assert names.is_reserved(name, for_staff=True)


@pytest.mark.parametrize("name", ["badminton", "Abbot", "Botticelli", "Stafford", "Modesty"])
def test_a_reserved_word_inside_another_word_is_harmless(name):
    assert not names.is_reserved(name)
