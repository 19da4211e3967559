"""Where a higher app adds to the side column of a match's page. Panels are outside the board."""

from collections.abc import Callable, Mapping

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from boardgames.matches.models import Match

Panel = Callable[[HttpRequest, Match], tuple[str, Mapping[str, object]] | None]
"""Gives a template and its context, or nothing."""

registered: list[Panel] = []


def register(panel: Panel) -> Panel:
    """Call it from the app's `ready`."""
    registered.append(panel)
    return panel


def draw(request: HttpRequest, match: Match) -> list[SafeString]:
    parts = filter(None, (panel(request, match) for panel in registered))
    return [render_to_string(template, dict(context), request) for template, context in parts]
