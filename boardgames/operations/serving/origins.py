"""Keeps other sites' pages from opening a socket with a player's cookies."""

from collections.abc import Awaitable, Callable
from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host

Application = Callable[[dict[str, Any], Any, Any], Awaitable[None]]


def same_origin_only(inner: Application) -> Application:
    """Unlike Channels' own validator, this tells two ports of one host apart."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1").lower()
        host = headers.get(b"host", b"").decode("latin-1").lower()
        # A browser always sends the header. A script has no cookies but its own.
        admitted = b"origin" not in headers or is_own_origin(origin, host)
        await (inner if admitted else WebsocketDenier.as_asgi())(scope, receive, send)

    return application


def is_own_origin(origin: str, host: str) -> bool:
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    if settings.SITE_URL.startswith("https://"):
        return False
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and origin == f"http://{host}"
