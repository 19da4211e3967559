"""What each player has: a plate that anyone may read, and the viewer's own hand."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.contract import Illegal
from games.presentation import Names
from games.yellowhouse.cards import SUPPORT_PER_ROUND, Element, Hand
from games.yellowhouse.claims import obstacle
from games.yellowhouse.speech import WORDING, seat_in_words
from games.yellowhouse.state import CARDS_TO_WIN, View
from games.yellowhouse.wording import element_names


@dataclass(frozen=True)
class Held:
    """A hand as others see it."""

    seat: str
    size: str
    backs: range
    shown: tuple[tuple[str, str], ...]
    """A revealed hand that is not drawn as pieces: each element's word and count."""


@dataclass(frozen=True)
class Kept:
    """What lies face up before a player."""

    gift: tuple[str, ...]
    support_used: range
    support_unused: range
    scored: tuple[str, ...]
    unscored: range


@dataclass(frozen=True)
class Plate:
    name: str
    label: str
    to_move: bool
    held: Held
    kept: Kept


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


def plate(view: View, seat: int, names: Names) -> Plate:
    table = view.table
    size, used, scored = table.hand_size(seat), table.support_used(seat), table.scored[seat]
    hand = None if seat == view.viewer and table.in_round else view.hands[seat]
    shown = [(card.word, str(hand[card])) for card in Element if hand[card]] if hand else []
    gift = view.gifts[seat]
    return Plate(
        name=names[seat],
        label=seat_in_words(view, seat, names),
        to_move=_to_move(view, seat),
        held=Held(str(seat), _cards(size), range(0 if shown else size), tuple(shown)),
        kept=Kept(
            gift=tuple(card.word for card in gift.cards) if gift else (),
            support_used=range(used),
            support_unused=range(SUPPORT_PER_ROUND - used),
            scored=tuple(card.word for card in scored),
            unscored=range(CARDS_TO_WIN - len(scored)),
        ),
    )


def suits(view: View) -> list[Suit]:
    seat = view.viewer
    if seat is None or not view.table.in_round or not (hand := view.hands[seat]):
        return []
    gift = view.gifts[seat] if view.giving else None
    to_move = _to_move(view, seat)
    drawn = []
    for card, name, count in zip(Element, element_names(), hand, strict=True):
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
