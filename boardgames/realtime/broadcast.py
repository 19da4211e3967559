"""Tells the sockets on a topic about a change, once that change is stored."""

import asyncio
import logging
from concurrent.futures import Future
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from boardgames.realtime.hub import COMING, LocalLayer
from boardgames.web import transactions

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


def forewarn(topic: str, kind: str, body: bytes) -> None:
    """Let the sockets of a lone process prepare for a notice while its commit waits for the disk.

    They hear it as `coming_KIND`, and must send nothing: the commit may fail.
    """
    if _server_loop and isinstance(get_channel_layer(), LocalLayer):
        message = {"type": COMING + kind, "topic": topic, "body": body}
        transactions.at_commit(lambda: _send(topic, message))


def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    if _server_loop is None:
        async_to_sync(layer.group_send)(group, message)
    elif isinstance(layer, LocalLayer):
        _server_loop.call_soon_threadsafe(layer.post, group, message)
    else:
        sending = asyncio.run_coroutine_threadsafe(layer.group_send(group, message), _server_loop)
        sending.add_done_callback(_log_failure)


def _log_failure(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        reason = str(error) or type(error).__name__
        logger.warning("Could not tell the sockets; pages will catch up by polling: %s", reason)
