import pytest
from django.template import engines
from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy
from jinja2 import DictLoader, UndefinedError
from markupsafe import Markup

from games.presentation import active_language, in_one_language

PARTS = """
{% macro label(value) %}{{ _("Cancel") }} {{ value }};{% endmacro %}
{% macro prying() %}{{ hand }}{% endmacro %}
"""


@pytest.fixture
def template():
    boards = engines["boards"].env.overlay(loader=DictLoader({"parts": PARTS}))
    return lambda source: boards.from_string('{% import "parts" as parts %}' + source)


@pytest.mark.parametrize("source", ["{{ memo(parts.label, a) }}", "{{ [a]|each(parts.label) }}"])
def test_a_remembered_part_keeps_languages_and_values_apart_and_text_as_text(template, source):
    board, drawn = template(source), []
    for language, value in [("en", "<"), ("fr", "<"), ("en", "2"), ("en", "<")]:
        with translation.override(language), in_one_language():
            drawn.append(board.render(a=value))
    assert drawn == ["Cancel &lt;;", "Annuler &lt;;", "Cancel 2;", "Cancel &lt;;"]


def test_a_remembered_part_sees_nothing_that_it_is_not_given(template):
    with pytest.raises(UndefinedError, match="hand"):
        template("{{ memo(parts.prying) }}").render(hand="secret")


def test_a_noted_language_ends_with_its_block():
    with translation.override("fr"), in_one_language():
        assert active_language() == "fr"
    with translation.override("de"):
        assert active_language() == "de"


@pytest.mark.parametrize(
    ("value", "drawn"),
    [
        ('<"&>', "&lt;&#34;&amp;&gt;"),
        ("<" * 100, "&lt;" * 100),
        (gettext_lazy("<b>"), "&lt;b&gt;"),
        (["<"], "[&#39;&lt;&#39;]"),
        (7, "7"),
        (Markup("<b>"), "<b>"),
        (SafeString("<b>"), "<b>"),
    ],
)
def test_a_board_escapes_all_but_what_is_marked_safe(value, drawn):
    source = "{% macro part(one) %}{{ one }}{% endmacro %}{{ value }} {{ part(value) }}"
    assert engines["boards"].env.from_string(source).render(value=value) == f"{drawn} {drawn}"
