"""A list's pictures: `{% pieces_for matches %}` once on the page, then `{{ match|picture }}`."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from boardgames.matches.models import Match
from boardgames.matches.pages import pictures

register = template.Library()


@register.filter
def picture(match: Match) -> SafeString:
    return pictures.of(match).html


@register.inclusion_tag("lobby/sprites.html")
def pieces_for(*lists: Iterable[Match]) -> dict[str, object]:
    """Only of the games that are listed."""
    slugs = {match.slug for matches in lists for match in matches}
    return {"sheets": [f"{slug}/pieces.svg" for slug in sorted(slugs)]}
