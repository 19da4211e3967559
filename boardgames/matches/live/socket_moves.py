"""A move sent over the open socket. It takes the same path as a POST, without the HTTP.

The new board is its answer. A refused move is answered with just that word, and the page then
posts it, to be told why.
"""

import asyncio
import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

import msgspec
from django.db import DatabaseError, Error, close_old_connections, connection

from boardgames.accounts.models import User
from boardgames.matches import playing
from boardgames.matches.models import Match
from boardgames.matches.storage import arrivals
from boardgames.web.refusals import Refusal
from boardgames.web.transactions import writing

logger = logging.getLogger(__name__)

# SQLite takes one writer at a time, so the moves that have queued share one wait for its disk.
# PostgreSQL shares that wait between its connections.
THREADS, MOST_AT_ONCE = (1, 16) if connection.vendor == "sqlite" else (8, 1)


class SentMove(msgspec.Struct):
    move: str
    version: str


@dataclass
class QueuedMove:
    code: str
    player: User
    sent: SentMove
    arrived: float = field(default_factory=time.monotonic)
    stored: Future[bool] = field(default_factory=Future)


_movers = ThreadPoolExecutor(THREADS, "move")
_queue: SimpleQueue[QueuedMove] = SimpleQueue()


async def play(code: str, player: User, text: str) -> bool:
    """Whether the move was stored."""
    try:
        move = QueuedMove(code, player, msgspec.json.decode(text, type=SentMove))
    except (msgspec.DecodeError, RecursionError):
        return False
    _queue.put(move)
    _movers.submit(_store_queued)
    with arrivals.waiting(code):
        return await asyncio.wrap_future(move.stored)


def _store_queued() -> None:
    moves: list[QueuedMove] = []
    with suppress(Empty):
        while len(moves) < MOST_AT_ONCE:
            if (move := _queue.get_nowait()).stored.set_running_or_notify_cancel():
                moves.append(move)
    if moves:
        store(moves)
        close_old_connections()


def store(moves: list[QueuedMove]) -> None:
    """With one commit, before which nobody is told. A move that fails undoes only itself."""
    stored = [False] * len(moves)
    try:
        with writing() if len(moves) > 1 else nullcontext():
            accepted = [_play(move) for move in moves]
            if connection.needs_rollback:  # Django would roll back without a word.
                raise DatabaseError("The transaction was lost.")
        stored = accepted
    except Error as error:
        logger.warning("A move could not be stored: %s", error)
    finally:
        for move, outcome in zip(moves, stored, strict=True):
            move.stored.set_result(outcome)


def _play(move: QueuedMove) -> bool:
    waited = time.monotonic() - move.arrived
    try:
        playing.play(move.code, move.player, move.sent.move, move.sent.version, waited=waited)
    except (Refusal, Match.DoesNotExist):
        return False
    except Error:
        raise  # The database may have dropped the whole transaction.
    except Exception:
        logger.exception("A move in the match %s failed", move.code)
        return False
    return True
