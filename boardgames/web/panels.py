"""Places on a page to which a higher app can add, without the page's own app knowing of it."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

Subject = TypeVar("Subject")
Drawn = tuple[str, Mapping[str, object]]
"""A template and its context."""
Panel = Callable[[HttpRequest, Subject], Drawn | None]


class Panels(Generic[Subject]):
    """One such place, on the pages about one kind of subject."""

    def __init__(self) -> None:
        self._registered: list[Panel[Subject]] = []

    def register(self, panel: Panel[Subject]) -> Panel[Subject]:
        """Call it from a module that the app's `ready` imports."""
        self._registered.append(panel)
        return panel

    def draw(self, request: HttpRequest, subject: Subject) -> list[SafeString]:
        parts = filter(None, (panel(request, subject) for panel in self._registered))
        return [render_to_string(template, dict(context), request) for template, context in parts]
