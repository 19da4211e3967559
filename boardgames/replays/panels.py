"""Where a higher app adds to the side column of a stored match's replay.

An upload never gets a panel: it may be a copy of a match that is still in play.
"""

from collections.abc import Callable, Mapping

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from boardgames.matches.models import Match

Panel = Callable[[HttpRequest, Match, int], tuple[str, Mapping[str, object]] | None]
"""From a finished match and an event's number to a template and its context, or to nothing."""

registered: list[Panel] = []


def register(panel: Panel) -> Panel:
    """Call it from the app's `ready`."""
    registered.append(panel)
    return panel


def draw(request: HttpRequest, match: Match, event: int) -> list[SafeString]:
    parts = filter(None, (panel(request, match, event) for panel in registered))
    return [render_to_string(template, dict(context), request) for template, context in parts]
