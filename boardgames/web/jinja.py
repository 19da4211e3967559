"""The Jinja engine, which draws boards: the `.jinja` files among the site's templates."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, MutableMapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.template import defaultfilters, engines
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.ext import Extension
from markupsafe import Markup, escape

from boardgames.web import form_keys
from games.presentation import active_language, gettext, once_a_language

Macro = Callable[..., str]

REMEMBERED = 2048
_LONGEST_WORD = 80


def draw(name: str, context: Mapping[str, object]) -> SafeString:
    return SafeString(_template(name).render(context))


def draw_part(name: str, macro: str, *arguments: object) -> SafeString:
    return SafeString(getattr(_template(name).module, macro)(*arguments))


def _template(name: str) -> Template:
    engine: Any = engines["boards"]
    template: Template = engine.env.get_template(name)
    return template


def csrf_input(token: object) -> str:
    return form_keys.hidden_fields(token)


def environment(**options: Any) -> Environment:
    options["loader"] = FileSystemLoader(engines["django"].template_dirs)
    options["undefined"] = StrictUndefined
    made = BoardEnvironment(**options, extensions=[Unindented])
    made.globals.update(_=gettext, memo=memo, keys_help=_keys_help)
    made.globals.update(url=_url, match_url=_match_url)
    made.filters.update(each=each, date=_date)
    return made


_escaped_word = lru_cache(1024)(escape)


def _escaped(value: Any) -> str:
    """MarkupSafe's `escape` makes a new object of every value: a tenth of a board's drawing."""
    kind = type(value)
    if kind is Markup or kind is SafeString:
        return value  # type: ignore[no-any-return]
    if kind is int:
        return str(value)
    return _escaped_word(value) if kind is str and len(value) <= _LONGEST_WORD else escape(value)


class _Generator(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escaped")  # In place of the one that it imports.


class BoardEnvironment(Environment):
    code_generator_class = _Generator
    escaped = staticmethod(_escaped)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked for every render and import, and ours never change.
        return {**self.globals, **(d or {})}


class Unindented(Extension):
    """Indentation, and the lines that hold only a tag, would add to every board that is sent."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        unindented = re.sub(r"(?m)^ +| (?=/>)", "", source)
        return re.sub(r"(?m)^(\{%(?:(?!%\}).)* )%\}$", r"\1-%}", unindented)


def memo(macro: Macro, *arguments: Hashable) -> str:
    """Draw a macro once for each language and set of values: most of a board recurs.

    An imported macro sees only its arguments, so nothing else can be left in it for another viewer.
    """
    return _drawn(active_language(), macro, *arguments)


def each(values: Iterable[Hashable], macro: Macro, *more: Hashable) -> str:
    """`memo` for every one of the values, each followed by `more`."""
    language = active_language()
    return Markup("".join([_drawn(language, macro, value, *more) for value in values]))


@lru_cache(REMEMBERED)
def _drawn(language: str, macro: Macro, *arguments: Hashable) -> str:
    return macro(*arguments)


def _match_url(name: str, code: str) -> str:
    """Reversed once for all matches. A code needs no quoting."""
    return _url(name, "CODE").replace("CODE", code)


@lru_cache(4096)
def _url(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)


@once_a_language
def _keys_help() -> SafeString:
    return SafeString(re.sub(r"\n\s*", "", render_to_string("matches/keys.html")))


def _date(moment: datetime, pattern: str) -> str:
    return defaultfilters.date(timezone.localtime(moment), pattern)
