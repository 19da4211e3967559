"""The site as one ASGI application: static files, pages and sockets."""

import asyncio
import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "boardgames.settings")
django.setup(set_prefix=False)

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import re_path
from servestatic import ServeStaticASGI  # type: ignore[import-untyped]

from boardgames.club.middleware import members_only_sockets
from boardgames.club.pages import room
from boardgames.lobby.pages import routing as lobby
from boardgames.matches.live import routing as matches
from boardgames.operations.serving.cookies import with_prefixed_cookies
from boardgames.operations.serving.handler import PooledHandler
from boardgames.operations.serving.origins import same_origin_only
from boardgames.operations.serving.proxies import with_visitors_address
from boardgames.realtime import broadcast
from boardgames.tournaments.pages import consumers as tournaments

pages = ServeStaticASGI(
    PooledHandler(),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
)
sockets = URLRouter(
    [
        *(*matches.sockets, *lobby.sockets, *tournaments.sockets, *room.sockets),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)
_guarded_sockets = same_origin_only(AuthMiddlewareStack(members_only_sockets(sockets)))
router = ProtocolTypeRouter({"http": pages, "websocket": _guarded_sockets})
if settings.COOKIE_PREFIX:
    router = with_prefixed_cookies(router, settings.COOKIE_PREFIX)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # daphne has no start-up event in which to do this once.
    broadcast.use_loop(asyncio.get_running_loop())
    if settings.TRUSTED_PROXIES:
        scope = with_visitors_address(scope)
    await router(scope, receive, send)
