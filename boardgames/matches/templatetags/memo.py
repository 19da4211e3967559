"""`{% memo a b %}…{% endmemo %}` draws its block once for each language and set of values.

Most of a board is the same from move to move, and from match to match. The block sees only the
variables that it names, so nothing else can be left in it for another viewer to get.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.template.base import Parser, Token
from django.utils.translation import get_language

register = template.Library()

REMEMBERED = 4096


@lru_cache(REMEMBERED)
def _slot(*key: Hashable) -> list[str]:
    return []


def _frozen(value: Any) -> Hashable:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return tuple(map(_frozen, value.values()))
    return value  # type: ignore[no-any-return]


class Memo(template.Node):
    def __init__(self, names: list[str], nodelist: template.NodeList) -> None:
        self.names, self.nodelist = names, nodelist

    def render(self, context: template.Context) -> str:
        values = [context.get(name) for name in self.names]
        if token := context.get("csrf_token"):  # It differs every time.
            return self.draw(context, values, csrf_token=token)
        # Asking for the language costs as much as all the rest, so a template asks once.
        language = context.render_context.get("language") or get_language()
        context.render_context["language"] = language
        slot = _slot(self, language, *map(_frozen, values))
        if not slot:
            slot.append(self.draw(context, values))
        return slot[0]

    def draw(self, context: template.Context, values: list[Any], **more: object) -> str:
        named = dict(zip(self.names, values, strict=True))
        return self.nodelist.render(context.new({**named, **more}))


@register.tag
def memo(parser: Parser, token: Token) -> Memo:
    nodelist = parser.parse(["endmemo"])
    parser.delete_first_token()
    return Memo(token.split_contents()[1:], nodelist)
