"""The track as the board draws it: a lane for each element, and the level to beat."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.yellowhouse.cards import GIFT_SIZE, TOP_LEVEL, Element
from games.yellowhouse.state import View
from games.yellowhouse.wording import element_names


@dataclass(frozen=True)
class Lane:
    word: str
    name: str
    label: str
    level: str
    played: str
    """This round's cards of the element that lie face up, out of all in the deck."""
    claimed: bool
    moved: bool
    targets: tuple[str, ...]
    """The levels that the viewer's move could put the token on."""


def lanes(view: View) -> list[Lane]:
    table = view.table
    sentence = _("%(element)s is at level %(level)s. Played this round: %(played)s of %(deck)s.")
    claimed = {play.element for play in table.trick}
    played = [one + two for one, two in zip(table.played(0), table.played(1), strict=True)]
    deck, moved = table.deck, _just_lifted(view)
    # The card that ended this round has left the deck, but was dealt from it.
    just_scored = table.trick[-1].element if table.trick and not table.in_round else None
    drawn = []
    for card, name, level in zip(Element, element_names(), table.levels, strict=True):
        size = deck[card] + (card == just_scored)
        params = {"element": name, "level": level, "played": played[card], "deck": size}
        drawn.append(
            Lane(
                word=card.word,
                name=name,
                label=sentence % params,
                level=str(level),
                played=f"{played[card]}/{size}",
                claimed=card in claimed,
                moved=card in moved,
                targets=() if card in claimed else _targets(view, level),
            )
        )
    return drawn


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
    return _("Level to beat") if view.table.trick else _("Any level may lead")


def _targets(view: View, level: int) -> tuple[str, ...]:
    if view.viewer is None:
        return ()
    if view.giving:
        return tuple(str(level + cards) for cards in range(1, GIFT_SIZE + 1))
    target = max(level, level_to_beat(view) + 1)
    return (str(target),) if target <= TOP_LEVEL else ()


def _just_lifted(view: View) -> set[Element]:
    if play := view.table.fresh_play:
        return {play.element} if play.level > play.start else set()
    if view.giving or view.table.tricks:
        return set()
    return {card for gift in view.gifts if gift for card in gift.cards}
