"""Where a higher app adds to a stored match's replay. It registers from its `ready`.

An upload gets nothing: it may be a copy of a match that is still in play.
"""

from collections.abc import Callable

from django.http import HttpRequest

from boardgames.replays.frames import Frame
from boardgames.web.panels import Panels

side = Panels[Frame]()
"""The side column. It is drawn once, with the page."""

Annotator = Callable[[HttpRequest, Frame], Frame]
"""Gives each step its `comment` or `proposal`. Steps are fetched ahead, so it changes nothing."""

annotators: list[Annotator] = []


def annotator(function: Annotator) -> Annotator:
    annotators.append(function)
    return function


def annotate(request: HttpRequest, frame: Frame) -> Frame:
    if frame.replay.match:
        for function in annotators:
            frame = function(request, frame)
    return frame
