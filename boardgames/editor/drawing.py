"""A draft as the buttons that change it."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from boardgames.web import jinja
from games.editing import Sketch
from games.registry import Game


def draw(game: Game, sketch: Sketch, focus: str) -> SafeString:
    """A game's template makes a button a key with `key(…)`, and a cell with `cell(…)`."""
    chosen = sketch.chosen_cells()

    def key(pad: str, value: object, pressed: bool | None = None) -> SafeString:
        tap = f"{pad}-{value}"
        # `data-piece` tells taps.js that this is the same button after each swap.
        attributes = format_html('id="tap-{0}" name="tap" value="{0}" data-piece="{0}"', tap)
        if pressed is not None:
            attributes += format_html(' aria-pressed="{}"', str(pressed).lower())
        return attributes + SafeString(" autofocus") if tap == focus else attributes

    def cell(pad: str, index: int) -> SafeString:
        return key(pad, f"at-{index}", chosen[pad] == index)

    context = {
        **sketch.editor.context(sketch.draft),
        "slug": game.slug,
        "settings": sketch.editor.settings(sketch.draft),
        "cursors": [f"{pad}-at-{index}" for pad, index in chosen.items()],
        "key": key,
        "cell": cell,
        "focus": focus,
    }
    return jinja.draw("editor/keys.jinja", context)
