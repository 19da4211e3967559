"""The parts of a match's board that lessons, puzzles and the match's page use too."""

from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString

from boardgames.boards.tabletop import Tabletop
from boardgames.matches.pages.wording import Line
from boardgames.web import jinja

register = template.Library()

PARTS = "matches/parts.jinja"


@register.simple_tag(takes_context=True)
def prompt(context: template.Context, headline: str, advice: str) -> SafeString:
    facts = context["version"], context["table"].hint, context["refusal"]
    return jinja.draw_part(PARTS, "prompt", headline, advice, *facts)


@register.simple_tag
def tabletop(table: Tabletop) -> SafeString:
    return jinja.draw_part(PARTS, "table", table)


@register.simple_tag(takes_context=True)
def move_form(context: template.Context) -> SafeString:
    facts = context["version"], context["move_url"], context["table"].options
    form = jinja.draw_part(PARTS, "move_form", *facts, jinja.csrf_input(context["csrf_token"]))
    return jinja.draw_part(PARTS, "keys", True) + form


@register.simple_tag
def log_items(lines: Sequence[Line]) -> SafeString:
    return jinja.draw_part(PARTS, "log", lines)
