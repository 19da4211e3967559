"""Keeps other sites' pages from opening a socket with a player's cookies."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

logger = logging.getLogger(__name__)

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


def same_origin_only(inner: Application) -> Application:
    """Unlike Channels' own validator, this tells two ports of one host apart."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        host = headers.get(b"host", b"").decode("latin-1").lower()
        # A browser always sends the header. A script has no cookies but its own.
        admitted = b"origin" not in headers or is_own_origin(origin, host)
        if not admitted:
            report_unknown_origin()
        await (inner if admitted else WebsocketDenier.as_asgi())(scope, receive, send)

    return application


def is_own_origin(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    if settings.SITE_URL.startswith("https://"):
        return False
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and origin == f"http://{host}"


def report_unknown_origin() -> None:
    """Always the same line, so that a stranger can neither fill the log nor write in it."""
    logger.warning(
        "A page at an unknown address was refused. If a proxy serves the site, set BOARDGAMES_URL"
        " to the address that browsers show, with its https:// and any port. It is now %s.",
        settings.SITE_URL or "not set",
    )
