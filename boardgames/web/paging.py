"""A long list is shown a page at a time, with `site/pager.html`, or says what it leaves out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from boardgames.web.searching import Found


@dataclass(frozen=True)
class Page:
    rows: list[Any]
    number: int
    pages: int
    rows_before: int
    previous_url: str
    next_url: str

    def __iter__(self) -> Iterator[Any]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


def page_of(
    request: HttpRequest, rows: QuerySet[Any] | list[Any] | Found, size: int, name: str = "page"
) -> Page:
    """Each list on a page has a `name` for its number in the address, and for its heading's id.

    A number that is out of range gives the last page, and one that is unreadable the first.
    """
    page = Paginator(rows, size).get_page(request.GET.get(name))

    def url(number: int) -> str:
        query = request.GET.copy()
        query[name] = str(number)
        return f"?{query.urlencode()}" + ("" if name == "page" else f"#{name}")

    return Page(
        list(page),
        page.number,
        page.paginator.num_pages,
        rows_before=(page.number - 1) * size,
        previous_url=url(page.number - 1) if page.has_previous() else "",
        next_url=url(page.number + 1) if page.has_next() else "",
    )


class Excerpt(list[Any]):
    """The first rows of a list that is not worth paging. `site/left_out.html` counts the rest."""

    def __init__(self, rows: QuerySet[Any], size: int) -> None:
        super().__init__(rows[:size])
        self.left_out = max(0, rows.count() - size) if len(self) == size else 0
