"""A move sent over the open socket. It takes the same path as a POST, without the HTTP.

The new board is its answer. A refused move is answered with just that word, and the page then
posts it, to be told why.
"""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

import msgspec
from django.db import Error, close_old_connections, connection

from boardgames.accounts.models import User
from boardgames.matches import playing
from boardgames.matches.models import Match
from boardgames.matches.refusals import Refusal

logger = logging.getLogger(__name__)

# Not Channels' one thread for all sockets. SQLite takes one writer at a time anyway.
_movers = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 8, "move")


class SentMove(msgspec.Struct):
    move: str
    version: str


async def play(code: str, player: User, text: str) -> bool:
    """Whether the move was stored."""
    try:
        sent = msgspec.json.decode(text, type=SentMove)
    except (msgspec.DecodeError, RecursionError):
        return False
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(_movers, _play, code, player, sent, time.monotonic())


def _play(code: str, player: User, sent: SentMove, arrived: float) -> bool:
    try:
        playing.play(code, player, sent.move, sent.version, waited=time.monotonic() - arrived)
    except (Refusal, Match.DoesNotExist):
        return False
    except Error as error:
        logger.warning("A move could not be stored: %s", error)
        return False
    finally:
        close_old_connections()
    return True
