"""A selected move, for a board that is drawn with it already selected."""

from markupsafe import Markup
from msgspec import Struct


class Marks(Struct, frozen=True):
    """A `Choice`'s picks and marks. It is hashable, so a remembered macro can take it."""

    picks: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()

    def on(self, key: str) -> Markup:
        """The attributes that static/js/board/selection.js would give this piece or spot."""
        attributes = Markup()
        if not self.picks:
            return attributes
        if times := self.picks.count(key):
            attributes += Markup(' aria-pressed="true" data-picked="{}"').format(times)
        if mark := dict(pair.split(":") for pair in self.marks).get(key):
            attributes += Markup(' data-mark="{}"').format(mark)
        return attributes
