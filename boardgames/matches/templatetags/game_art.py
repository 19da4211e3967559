from functools import cache

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from games.registry import Game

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


@cache
def _preview_path(slug: str) -> str:
    own = f"art/{slug}/preview.jpg"
    return own if finders.find(own) else "art/icon-512.png"
