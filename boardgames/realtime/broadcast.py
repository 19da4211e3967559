"""Tells the sockets on a topic about a change, once that change is stored."""

import asyncio
import logging
from concurrent.futures import Future
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

_server_loop: asyncio.AbstractEventLoop | None = None


def match_topic(code: str) -> str:
    return f"match.{code}"


def player_topic(user_id: int) -> str:
    return f"player.{user_id}"


def use_loop(loop: asyncio.AbstractEventLoop) -> None:
    """Send through the server's own loop: the in-memory layer is not thread-safe."""
    global _server_loop
    _server_loop = loop


def after_commit(topic: str, kind: str, body: bytes = b"") -> None:
    message = {"type": kind, "topic": topic, "body": body}
    # Robust, so that a dead channel layer cannot turn a stored move into an error.
    transaction.on_commit(lambda: _send(topic, message), robust=True)


def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    if _server_loop is None:
        async_to_sync(layer.group_send)(group, message)
        return
    sending = asyncio.run_coroutine_threadsafe(layer.group_send(group, message), _server_loop)
    sending.add_done_callback(_log_failure)


def _log_failure(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        reason = str(error) or type(error).__name__
        logger.warning("Could not tell the sockets; pages will catch up by polling: %s", reason)
