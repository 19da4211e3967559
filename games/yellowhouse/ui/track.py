"""The track as the board draws it: a lane for each element, and the level to beat."""

from msgspec import Struct

from games.presentation import gettext as _
from games.presentation import once_a_language
from games.yellowhouse.cards import GIFT_SIZE, TOP_LEVEL, Element
from games.yellowhouse.state import View
from games.yellowhouse.ui.wording import element_name


class Lane(Struct, frozen=True):
    word: str
    name: str
    label: str
    level: int
    played: str
    """This round's cards of the element that lie face up, out of all in the deck."""
    claimed: bool
    moved: bool
    targets: tuple[int, ...]
    """The levels that the viewer's move could put the token on."""


def lanes(view: View) -> list[Lane]:
    table = view.table
    claimed = {play.element for play in table.trick}
    played = [one + two for one, two in zip(table.played(0), table.played(1), strict=True)]
    deck, moved = table.deck, _just_lifted(view)
    # The card that ended this round has left the deck, but was dealt from it.
    just_scored = table.trick[-1].element if table.trick and not table.in_round else None
    return [
        _lane(
            card,
            level,
            played[card],
            deck[card] + (card == just_scored),
            card in claimed,
            card in moved,
            () if card in claimed else _targets(view, level),
        )
        for card, level in zip(Element, table.levels, strict=True)
    ]


@once_a_language
def _lane(
    card: Element,
    level: int,
    played: int,
    deck: int,
    claimed: bool,
    moved: bool,
    targets: tuple[int, ...],
) -> Lane:
    name = element_name(card)
    sentence = _("%(element)s is at level %(level)s. Played this round: %(played)s of %(deck)s.")
    label = sentence % {"element": name, "level": level, "played": played, "deck": deck}
    return Lane(card.word, name, label, level, f"{played}/{deck}", claimed, moved, targets)


def level_to_beat(view: View) -> int:
    """0 while any element may be claimed, and once the round is over."""
    table = view.table
    return table.trick[-1].level if table.trick and table.in_round else 0


def sign(view: View) -> str:
    """What the house's gable says."""
    if not view.table.in_round:
        return _("Levels")
    if view.giving:
        return _("Gifts lift the tokens")
    return _("Level to beat") if view.table.trick else _("Lead any card")


def _targets(view: View, level: int) -> tuple[int, ...]:
    if view.viewer is None:
        return ()
    if view.giving:
        return tuple(range(level + 1, level + GIFT_SIZE + 1))
    target = max(level, level_to_beat(view) + 1)
    return (target,) if target <= TOP_LEVEL else ()


def _just_lifted(view: View) -> set[Element]:
    if play := view.table.fresh_play:
        return {play.element} if play.level > play.start else set()
    if view.giving or view.table.led:
        return set()
    return {card for gift in view.gifts if gift for card in gift.cards}
