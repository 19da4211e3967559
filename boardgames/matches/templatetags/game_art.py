from collections.abc import Iterable
from functools import cache

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from boardgames.matches.models import Match
from games.registry import Game, all_games

register = template.Library()


@register.filter
def cover(game: Game) -> str:
    return static(f"art/{game.slug}/cover.svg")


@register.filter
def stylesheet(game: Game) -> str:
    return static(f"css/games/{game.slug}.css")


@register.filter
def preview_picture(game: Game) -> str:
    """Chat apps show no SVG. A game with no `preview.jpg` gets the site's icon."""
    return static(_preview_path(game.slug))


@register.inclusion_tag("site/sprites.html")
def sprites(*lists: Iterable[Match]) -> dict[str, object]:
    """The pieces that pictures of these matches need. With no list, those of every game."""
    listed = {match.slug for matches in lists for match in matches}
    games = [game for game in all_games() if game.slug in listed or not lists]
    return {"sheets": [f"{game.slug}/pieces.svg" for game in games]}


@cache
def _preview_path(slug: str) -> str:
    own = f"art/{slug}/preview.jpg"
    return own if finders.find(own) else "art/icon-512.png"
