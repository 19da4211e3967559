"""The lobby's lists of matches. They are long, so Jinja draws them."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString
from django.utils.timesince import timeuntil

from boardgames.lobby.listing import OwnMatch
from boardgames.matches.models import Match
from boardgames.matches.pages import pictures
from boardgames.web import jinja
from games.presentation import in_one_language

register = template.Library()


@register.simple_tag
def own_rows(matches: Iterable[OwnMatch]) -> SafeString:
    rows = [
        (own, pictures.of(own.match), timeuntil(own.deadline) if own.deadline else "")
        for own in matches
    ]
    with in_one_language():
        return jinja.draw_part("lobby/rows.jinja", "own", rows)


@register.simple_tag
def watchable_rows(matches: Iterable[tuple[Match, list[str]]]) -> SafeString:
    rows = [(match, pictures.of(match), terms) for match, terms in matches]
    with in_one_language():
        return jinja.draw_part("lobby/rows.jinja", "watchable", rows)
