"""Moves that have reached the site and wait their turn. No flag falls ahead of one.

Each web process knows its own, and tells the others and the workers through the cache.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.core.cache import cache
from django.utils import timezone

from boardgames.matches.storage import sitetime
from boardgames.web import precedence

SHARE_SECONDS = 0.25
"""Well within a clock's grace, so all know of a move that came before the clock showed zero."""
_KEPT_SECONDS = 2

_waiting: dict[object, tuple[str, float]] = {}
_shared: set[str] = set()


@contextmanager
def waiting(code: str, *, goes_first: bool = True) -> Iterator[None]:
    """Around a move, from its arrival until it is stored or refused. It never blocks."""
    token = object()
    _waiting[token] = code, timezone.now().timestamp() - sitetime.last.downtime
    try:
        with precedence.going_first() if goes_first else nullcontext():
            yield
    finally:
        del _waiting[token]


def share() -> None:
    earliest = _earliest_here()
    for code in _shared - earliest.keys():
        cache.delete(_key(code))
        _shared.remove(code)
    for code, arrived in earliest.items():
        cache.set(_key(code), arrived, _KEPT_SECONDS)
        _shared.add(code)


def any_by(code: str, moment: float) -> bool:
    """Whether a move still waits that had arrived by that moment of the site's time."""
    known = (_earliest_here().get(code), cache.get(_key(code)))
    return any(arrived is not None and arrived <= moment for arrived in known)


def _earliest_here() -> dict[str, float]:
    return dict(reversed(_waiting.copy().values()))


def _key(code: str) -> str:
    return f"move-waits:{code[:40]}"
