"""Where a higher app adds to a stored match's replay. It registers from its `ready`.

An upload gets nothing: it may be a copy of a match that is still in play.
"""

from collections.abc import Callable, Mapping

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from boardgames.replays.frames import Frame

Panel = Callable[[HttpRequest, Frame], tuple[str, Mapping[str, object]] | None]
"""A template for the side column and its context, or nothing. It is drawn once, with the page."""
Annotator = Callable[[HttpRequest, Frame], Frame]
"""Gives each step its `comment` or `proposal`. Steps are fetched ahead, so it changes nothing."""

registered: list[Panel] = []
annotators: list[Annotator] = []


def register(panel: Panel) -> Panel:
    registered.append(panel)
    return panel


def annotator(function: Annotator) -> Annotator:
    annotators.append(function)
    return function


def draw(request: HttpRequest, frame: Frame) -> list[SafeString]:
    if frame.replay.match is None:
        return []
    parts = filter(None, (panel(request, frame) for panel in registered))
    return [render_to_string(template, dict(context), request) for template, context in parts]


def annotate(request: HttpRequest, frame: Frame) -> Frame:
    if frame.replay.match:
        for function in annotators:
            frame = function(request, frame)
    return frame
