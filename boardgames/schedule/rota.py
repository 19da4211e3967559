"""Whose turn it is, among those who wait for something that they share."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Rota(Generic[T]):
    """Each has one place in line, however much they ask for, and goes to the back once served."""

    def __init__(self) -> None:
        self._line: dict[T, None] = {}

    def serve(self, waiting: Iterable[T], rank: Callable[[T], int] = lambda _: 0) -> T:
        """The first in line, of the lowest rank. Whoever no longer waits loses their place."""
        here = dict.fromkeys(waiting)
        self._line = {each: None for each in self._line if each in here} | here
        served = min(self._line, key=rank)
        self._line[served] = self._line.pop(served)
        return served
