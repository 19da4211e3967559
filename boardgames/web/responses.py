"""What views share, whether they answer with a page or, for htmx, with a fragment."""

import time

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers

from games.registry import Game, UnknownGame, get_game


def by_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def from_a_page(request: HttpRequest) -> bool:
    """By htmx in a browser. A script that only sets `HX-Request` follows redirects itself."""
    return by_htmx(request) and "HX-Current-URL" in request.headers


def opens_a_page(request: HttpRequest) -> bool:
    """Not what a page fetches in the background, which nobody may have seen."""
    in_background = by_htmx(request) or request.headers.get("Accept") == "application/json"
    return request.method == "GET" and not in_background


def waited(request: HttpRequest) -> float:
    """How long ago the server had the whole request, which may since have queued for a thread."""
    arrived = getattr(request, "scope", {}).get("arrived")
    return time.monotonic() - arrived if arrived else 0.0


def game_or_404(slug: str) -> Game:
    try:
        return get_game(slug)
    except UnknownGame:
        raise Http404 from None


def private(response: HttpResponse) -> HttpResponse:
    """No cache may show a board that is old, another's, or a fragment in place of its page."""
    patch_cache_control(response, no_store=True)
    patch_vary_headers(response, ["HX-Request"])
    return response
