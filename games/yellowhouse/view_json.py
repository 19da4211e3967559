"""The Yellow House's view as programs get it. Its keys are a promise: add, and change none."""

from collections.abc import Iterable

from msgspec import Struct

from games.yellowhouse.cards import SEATS, Element
from games.yellowhouse.state import View


class YellowHouseClaim(Struct, frozen=True):
    seat: int
    element: str
    level: int


class YellowHouseView(Struct, frozen=True):
    round: int
    giving: bool
    turn: int
    hands: list[dict[str, int] | None]
    hand_sizes: list[int]
    gifts: list[list[str] | None]
    has_given: list[bool]
    levels: dict[str, int]
    trick: list[YellowHouseClaim]
    played: list[dict[str, int]]
    support_left: int
    support_used: list[int]
    scored: list[list[str]]


def view_json(view: View) -> YellowHouseView:
    table = view.table
    return YellowHouseView(
        round=table.round,
        giving=view.giving,
        turn=table.turn,
        hands=[None if hand is None else _by_element(hand) for hand in view.hands],
        hand_sizes=[table.hand_size(seat) for seat in SEATS],
        gifts=[None if gift is None else _words(gift.cards) for gift in view.gifts],
        has_given=list(view.has_given),
        levels=_by_element(table.levels),
        trick=[YellowHouseClaim(play.seat, play.element.word, play.level) for play in table.trick],
        played=[_by_element(table.played(seat)) for seat in SEATS],
        support_left=table.support_left,
        support_used=[table.support_used(seat) for seat in SEATS],
        scored=[_words(cards) for cards in table.scored],
    )


def _by_element(counts: Iterable[int]) -> dict[str, int]:
    return dict(zip(_words(Element), counts, strict=True))


def _words(cards: Iterable[Element]) -> list[str]:
    return [card.word for card in cards]
