"""The Yellow House's view as programs get it. Its keys are a promise: add, and change none."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct

from games.match_json import about
from games.yellowhouse.cards import SEATS, Element
from games.yellowhouse.state import View


class YellowHouseClaim(Struct, frozen=True):
    seat: Annotated[int, about("Who made the claim.")]
    element: Annotated[str, about("`money`, `inspiration`, `passion` or `skill`.")]
    level: Annotated[int, about("Where it left that element's token.")]


class YellowHouseView(Struct, frozen=True):
    round: Annotated[int, about("Counted from 1.")]
    giving: Annotated[bool, about("Whether the gifts are still being chosen.")]
    turn: Annotated[int, about("The seat that plays next, or leads after the gifts.")]
    hands: Annotated[
        list[dict[str, int] | None],
        about("By seat, the cards of each element. Null where it is hidden from you."),
    ]
    hand_sizes: Annotated[list[int], about("By seat.")]
    gifts: Annotated[
        list[list[str] | None],
        about("By seat. Null until it is made, and the other's until both are."),
    ]
    has_given: Annotated[list[bool], about("By seat.")]
    levels: Annotated[dict[str, int], about("Each element's token.")]
    trick: Annotated[list[YellowHouseClaim], about("This trick's claims, in order.")]
    played: Annotated[
        list[dict[str, int]], about("By seat, the cards claimed with or discarded in this round.")
    ]
    support_left: Annotated[int, about("The Support cards that nobody has used in this round.")]
    support_used: Annotated[list[int], about("By seat, in this round.")]
    scored: Annotated[list[list[str]], about("By seat, the elements with which it won rounds.")]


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
