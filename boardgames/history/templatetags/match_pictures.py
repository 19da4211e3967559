"""A list's pictures: `{% sprites matches %}` once on the page, then `{{ match|picture }}`."""

from django import template
from django.utils.safestring import SafeString

from boardgames.matches.models import Match
from boardgames.matches.pages import pictures

register = template.Library()


@register.filter
def picture(match: Match) -> SafeString:
    return pictures.of(match).html
