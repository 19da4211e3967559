"""Addresses that are empty for a game with no such page, so that templates can test them."""

from django import template
from django.urls import reverse

from boardgames.learning.rulebooks import rules_template
from games.registry import Game

register = template.Library()


@register.filter
def rules_url(game: Game) -> str:
    return reverse("learning:rules", args=[game.slug]) if rules_template(game) else ""


@register.filter
def lesson_url(game: Game) -> str:
    return reverse("learning:lesson", args=[game.slug]) if game.lesson else ""
