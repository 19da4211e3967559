"""Asks a child process about a move, and remembers its answers.

The searches are deterministic, so another process, or this one later, finds the same lines.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from threading import BoundedSemaphore, Lock
from typing import Any, TypeVar

from django.http import HttpRequest

from boardgames.schedule import pools, waiting
from boardgames.web import limits

T = TypeVar("T")

_REMEMBERED = 512
_MOST_AT_WORK = 4
MOST_FOR_A_VISITOR = 2
_MOST_WAITING = 4
PATIENCE_SECONDS = 3


@dataclass(frozen=True)
class _Search:
    answer: Future[Any]
    visitor: str


_searches: OrderedDict[Hashable, _Search] = OrderedDict()
_lock = Lock()
_places = BoundedSemaphore(_MOST_WAITING)


def begin(request: HttpRequest, search: Callable[..., T], *arguments: Hashable) -> Future[T]:
    """Raises `Busy` if there is no room, or `TooMany`. Only a new search is counted."""
    key, visitor = (search, *arguments), limits.visitor_of(request)
    with _lock:
        if known := _known(key, visitor):
            return known
    limits.count_request(request, "explanations", visitor)
    with _lock:
        if known := _known(key, visitor):
            return known
        answer = pools.analysis.submit(search, *arguments)
        _searches[key] = _Search(answer, visitor)
        if len(_searches) > _REMEMBERED:
            _searches.popitem(last=False)
        return answer


def answer(request: HttpRequest, search: Callable[..., T], *arguments: Hashable) -> T:
    """Like `begin`, but waits a little. A fault of the search itself is raised here."""
    return waiting.wait_for(begin(request, search, *arguments), _places, PATIENCE_SECONDS)


def forget() -> None:
    with _lock:
        _searches.clear()


def _known(key: Hashable, visitor: str) -> Future[Any] | None:
    """None where a new search is needed, and has room."""
    if key in _searches and not _was_killed(_searches[key].answer):
        _searches.move_to_end(key)
        return _searches[key].answer
    at_work = [each.visitor for each in _searches.values() if not each.answer.done()]
    if len(at_work) >= _MOST_AT_WORK or at_work.count(visitor) >= MOST_FOR_A_VISITOR:
        raise waiting.Busy
    return None


def _was_killed(future: Future[Any]) -> bool:
    return future.done() and isinstance(future.exception(), BrokenProcessPool)
