"""What a request is told when the server refuses it before Django sees it."""

from collections.abc import Callable
from http import HTTPStatus

from django.template.loader import render_to_string

from boardgames.api import gate, refusals
from boardgames.operations.views import too_large_page

_PAGES: dict[HTTPStatus, Callable[[], str]] = {
    HTTPStatus.REQUEST_TIMEOUT: lambda: render_to_string("operations/408.html"),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: too_large_page,
    HTTPStatus.TOO_MANY_REQUESTS: lambda: render_to_string("operations/busy.html"),
}


def answer(status: HTTPStatus, path: str) -> tuple[str, bytes]:
    """Its type and its body."""
    if gate.is_for_api(path):
        return refusals.JSON, refusals.body_for(status)
    return "text/html; charset=utf-8", _PAGES[status]().encode()
