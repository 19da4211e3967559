"""How many streams a process takes."""

import resource
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from boardgames.web.refusals import TooMany

MOST_FOR_A_PLAYER = 50
MOST_IN_A_PROCESS = 2000
_RETRY_SECONDS = 30

_held: Counter[int] = Counter()


def require(user_id: int) -> None:
    held = _held.copy()  # A request's thread asks too.
    if held[user_id] >= MOST_FOR_A_PLAYER:
        refusal = _("You already have %(limit)s streams open. Close one first.")
        refusal %= {"limit": MOST_FOR_A_PLAYER}
    elif held.total() >= _most_in_this_process():
        refusal = _("Too many streams are open. Try again later.")
    else:
        return
    raise TooMany(refusal, code="too_many_streams", retry_after=_RETRY_SECONDS)


def _most_in_this_process() -> int:
    """Half of its files are kept for people."""
    return min(MOST_IN_A_PROCESS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2)


@contextmanager
def taken(user_id: int) -> Iterator[None]:
    require(user_id)
    _held[user_id] += 1
    try:
        yield
    finally:
        _held[user_id] -= 1
        if not _held[user_id]:
            del _held[user_id]
