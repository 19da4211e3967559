"""The even bot's level, where a player chooses an opponent."""

from django import template

from boardgames.bots import tuning
from boardgames.matches.models import Visitor
from boardgames.matches.pages.even_news import level_in_figures
from games import even
from games.registry import Game

register = template.Library()

_MATCHES_SHOWN = 20
_LEFT, _RIGHT, _FLOOR, _A_LEVEL = 16, 274, 72, 16
"""In the chart's own units."""


@register.inclusion_tag("bots/even_level.html")
def even_level(game: Game, player: Visitor) -> dict[str, object]:
    levels = tuning.latest_levels(player.pk, game.slug, _MATCHES_SHOWN + 1)
    gap = (_RIGHT - _LEFT) / max(len(levels) - 1, 1)
    points = [(f"{_LEFT + gap * n:.0f}", _height(level)) for n, level in enumerate(levels)]
    return {
        "level": level_in_figures(levels[-1]),
        "first": level_in_figures(levels[0]),
        "matches": len(levels) - 1,
        "every_level": " → ".join(map(level_in_figures, levels)),
        "points": points,
        "grid": [(level, _height(level)) for level in range(even.LOWEST, even.HIGHEST + 1)],
    }


def _height(level: float) -> str:
    """As text, which no language's way with numbers can change."""
    return f"{_FLOOR - _A_LEVEL * level:.1f}"
