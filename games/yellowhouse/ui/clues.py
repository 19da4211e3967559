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
        "Empty your hand first. The bot has %(count)s card:",
        "Empty your hand first. The bot has %(count)s cards:",
        size,
    )
    counts = zip(*odds_of(view).hands, strict=True)
    return {
        "heading": heading % {"count": size},
        "counts": [
            (card.word, element_name(card), _span(min(held), max(held)))
            for card, held in zip(Element, counts, strict=True)
        ],
    }


def _span(least: int, most: int) -> str:
    if least == most:
        return str(least)
    return _("%(least)s to %(most)s") % {"least": least, "most": most}
