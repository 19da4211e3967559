"""What a player can work out about the opponent's hand, for the page of a puzzle."""

from collections.abc import Mapping

from django.utils.translation import ngettext

from games.presentation import gettext as _
from games.yellowhouse.cards import Element, other
from games.yellowhouse.engine.odds import odds_of
from games.yellowhouse.state import View
from games.yellowhouse.ui.wording import element_name


def clues(view: View) -> Mapping[str, object] | None:
    """The opponent can hold just the hands of that size which keep within these counts."""
    if view.viewer is None or view.giving or not view.table.in_round:
        return None
    size = view.table.hand_size(other(view.viewer))
    heading = ngettext(
        "The bot’s %(count)s hidden card can be:",
        "The bot’s %(count)s hidden cards can be:",
        size,
    )
    counts = zip(*odds_of(view).hands, strict=True)
    return {
        "goal": _("Win the round, whatever the bot has."),
        "heading": heading % {"count": size},
        "counts": [
            (card.word, element_name(card), _span(min(held), max(held)))
            for card, held in zip(Element, counts, strict=True)
        ],
    }


def _span(least: int, most: int) -> str:
    return str(least) if least == most else f"{least}\N{EN DASH}{most}"
