"""Finds a game's illustrated rules, which it need not have."""

from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from games.registry import Game


def rules_template(game: Game) -> str | None:
    name = f"{game.slug}/rules.html"
    try:
        get_template(name)
    except TemplateDoesNotExist:
        return None
    return name
