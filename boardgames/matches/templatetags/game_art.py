from django import template
from django.templatetags.static import static

from games.registry import Game

register = template.Library()


@register.filter
def cover(game: Game) -> str:
    return static(f"art/{game.slug}/cover.svg")


@register.filter
def stylesheet(game: Game) -> str:
    return static(f"css/games/{game.slug}.css")
