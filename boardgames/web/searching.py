"""Finds rows by words. Python compares them, since SQLite knows the case of ASCII letters alone."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from boardgames.web import text


class Found:
    """The rows in whose columns each word stands, in the rows' own order, ready for `page_of`.

    It reads those columns of every row, so narrow the rows first.
    """

    def __init__(self, rows: QuerySet[Any], words: str, *columns: str) -> None:
        self._rows = rows
        sought = text.fold(words).split()
        self.keys = [
            key
            for key, *texts in rows.values_list("pk", *columns).iterator()
            if _holds(" ".join(texts), sought)
        ]

    def __len__(self) -> int:
        return len(self.keys)

    def __iter__(self) -> Iterator[Any]:
        return iter(self[:])

    def __getitem__(self, page: Any) -> Any:
        """The rows of a slice, which is all that a paginator asks for."""
        return self._rows.filter(pk__in=self.keys[page])


def _holds(written: str, sought: list[str]) -> bool:
    folded = text.fold(written)
    return all(word in folded for word in sought)
