"""What each player has: a plate that anyone may read, and the viewer's own hand."""

from functools import lru_cache

from django.utils.translation import ngettext
from msgspec import Struct

from games.contract import Illegal, Value
from games.presentation import Names, once_a_language
from games.presentation import gettext as _
from games.yellowhouse.cards import SUPPORT_PER_ROUND, Element, Give, Hand
from games.yellowhouse.claims import obstacle
from games.yellowhouse.state import CARDS_TO_WIN, View
from games.yellowhouse.ui.speech import WORDING, seat_in_words
from games.yellowhouse.ui.wording import element_name


class Held(Struct, frozen=True):
    """A hand as others see it."""

    seat: int
    size: str
    backs: range
    shown: tuple[tuple[str, int], ...]
    """A revealed hand that is not drawn as pieces: each element's word and count."""


class Kept(Struct, frozen=True):
    """What lies face up before a player."""

    gift: tuple[str, ...]
    support_used: range
    support_unused: range
    scored: tuple[str, ...]
    unscored: range


class Plate(Struct, frozen=True):
    name: str
    label: str
    to_move: bool
    held: Held
    kept: Kept


class Suit(Struct, frozen=True):
    """The viewer's cards of one element."""

    word: str
    name: str
    label: str
    count: int
    cards: range
    promised: int
    """How many of them are in a gift that has not yet changed hands."""
    why: str


def plate(view: View, seat: int, names: Names) -> Plate:
    table = view.table
    hand = None if seat == view.viewer and table.in_round else view.hands[seat]
    return Plate(
        name=names[seat],
        label=seat_in_words(view, seat, names),
        to_move=_to_move(view, seat),
        held=_held(seat, table.hand_size(seat), hand),
        kept=_kept(view.gifts[seat], table.support_used(seat), table.scored[seat]),
    )


@once_a_language
def _held(seat: int, size: int, hand: Hand | None) -> Held:
    shown = tuple((card.word, hand[card]) for card in Element if hand[card]) if hand else ()
    return Held(seat, _in_hand(size), range(0 if shown else size), shown)


@lru_cache(1024)
def _kept(gift: Give | None, support_used: int, scored: tuple[Element, ...]) -> Kept:
    return Kept(
        gift=tuple(card.word for card in gift.cards) if gift else (),
        support_used=range(support_used),
        support_unused=range(SUPPORT_PER_ROUND - support_used),
        scored=tuple(card.word for card in scored),
        unscored=range(CARDS_TO_WIN - len(scored)),
    )


def suits(view: View) -> list[Suit]:
    seat = view.viewer
    if seat is None or not view.table.in_round or not (hand := view.hands[seat]):
        return []
    gift = view.gifts[seat] if view.giving else None
    to_move = _to_move(view, seat)
    return [
        _suit(
            card,
            count,
            level,
            gift.cards.count(card) if gift else 0,
            _why_not(view, hand, card) if to_move else "",
        )
        for card, count, level in zip(Element, hand, view.table.levels, strict=True)
    ]


@once_a_language
def _suit(card: Element, count: int, level: int, promised: int, why: str) -> Suit:
    name = element_name(card)
    label = ngettext(
        "%(element)s: %(count)s card, level %(level)s",
        "%(element)s: %(count)s cards, level %(level)s",
        count,
    ) % {"element": name, "count": count, "level": level}
    return Suit(card.word, name, label, count, range(count), promised, why)


def verdict(scored: tuple[Element, ...], won: bool = True) -> str:
    """Why these scored cards do or do not win the match."""
    count = len(scored)
    if won and len(set(scored)) < count:
        return _("Wins with two of one element")
    if won and count == CARDS_TO_WIN:
        return _("Wins with three cards")
    if not scored:
        return _("No cards scored")
    return ngettext("%(count)s card scored", "%(count)s cards scored", count) % {"count": count}


def _in_hand(count: int) -> str:
    return _("%(count)s in hand") % {"count": count}


def _to_move(view: View, seat: int) -> bool:
    if view.giving:
        return not view.has_given[seat]
    return view.table.in_round and view.table.turn == seat


def _why_not(view: View, hand: Hand, card: Element) -> str:
    if view.giving:
        illegal = None if hand[card] else Illegal("none-held", element=card.word)
    else:
        illegal = obstacle(view.table, hand, card)
    return _refusal(illegal.code, *illegal.params.items()) if illegal else ""


@once_a_language
def _refusal(code: str, *params: tuple[str, Value]) -> str:
    return WORDING.refusal(Illegal(code, **dict(params)))
