"""What each player has: a plate that anyone may read, and the viewer's own hand."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.contract import Illegal
from games.presentation import Names
from games.yellowhouse.cards import SUPPORT_PER_ROUND, Element, Hand
from games.yellowhouse.claims import obstacle
from games.yellowhouse.speech import WORDING, seat_sentences
from games.yellowhouse.state import CARDS_TO_WIN, View


@dataclass(frozen=True)
class Plate:
    seat: str
    name: str
    label: str
    to_move: bool
    size: str
    backs: range
    shown: list[tuple[str, str]]
    """A revealed hand that is not drawn as pieces: each element's word and count."""
    gift: list[str]
    support_used: range
    support_unused: range
    scored: list[str]
    unscored: range


@dataclass(frozen=True)
class Suit:
    """The viewer's cards of one element."""

    word: str
    name: str
    label: str
    count: str
    cards: range
    promised: str
    """How many of them are in a gift that has not yet changed hands."""
    why: str


def plate(view: View, seat: int, names: Names, element_names: list[str]) -> Plate:
    table = view.table
    size, used, scored = table.hand_size(seat), table.support_used(seat), table.scored[seat]
    hand = None if seat == view.viewer and table.in_round else view.hands[seat]
    shown = [(card.word, str(hand[card])) for card in Element if hand[card]] if hand else []
    gift = view.gifts[seat]
    return Plate(
        seat=str(seat),
        name=names[seat],
        label=" ".join(seat_sentences(view, seat, names, element_names)),
        to_move=_to_move(view, seat),
        size=_cards(size),
        backs=range(0 if shown else size),
        shown=shown,
        gift=[card.word for card in gift.cards] if gift else [],
        support_used=range(used),
        support_unused=range(SUPPORT_PER_ROUND - used),
        scored=[card.word for card in scored],
        unscored=range(CARDS_TO_WIN - len(scored)),
    )


def suits(view: View, element_names: list[str]) -> list[Suit]:
    seat = view.viewer
    if seat is None or not view.table.in_round or not (hand := view.hands[seat]):
        return []
    gift = view.gifts[seat] if view.giving else None
    to_move = _to_move(view, seat)
    drawn = []
    for card, name, count in zip(Element, element_names, hand, strict=True):
        label = ngettext(
            "%(element)s: %(count)s card, level %(level)s",
            "%(element)s: %(count)s cards, level %(level)s",
            count,
        ) % {"element": name, "count": count, "level": view.table.levels[card]}
        promised = str(gift.cards.count(card) if gift else 0)
        why = _why_not(view, hand, card) if to_move else ""
        drawn.append(Suit(card.word, name, label, str(count), range(count), promised, why))
    return drawn


def verdict(scored: tuple[Element, ...]) -> str:
    """Why these scored cards do or do not win the match."""
    if len(set(scored)) < len(scored):
        return _("Wins with two of one element")
    return _("Wins with three cards") if len(scored) == CARDS_TO_WIN else _cards(len(scored))


def _cards(count: int) -> str:
    return ngettext("%(count)s card", "%(count)s cards", count) % {"count": count}


def _to_move(view: View, seat: int) -> bool:
    if view.giving:
        return not view.has_given[seat]
    return view.table.in_round and view.table.turn == seat


def _why_not(view: View, hand: Hand, card: Element) -> str:
    if view.giving:
        illegal = None if hand[card] else Illegal("none-held", element=card.word)
    else:
        illegal = obstacle(view.table, hand, card)
    return WORDING.refusal(illegal) if illegal else ""
