"""The components, and the moves that a player can make with them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

CARDS_PER_ELEMENT = 7
HAND_SIZE = 12
GIFT_SIZE = 2
TOP_LEVEL = 8
SUPPORT_POOL = 5
SUPPORT_PER_ROUND = 3
SEATS = (0, 1)


class Element(IntEnum):
    MONEY = 0
    INSPIRATION = 1
    PASSION = 2
    SKILL = 3

    @cached_property
    def word(self) -> str:
        return self.name.lower()


Hand = tuple[int, ...]
"""How many cards of each element."""

Deal = tuple[Hand, ...]


@dataclass(frozen=True)
class Give:
    cards: tuple[Element, ...]
    """In the order of the elements."""


@dataclass(frozen=True)
class Claim:
    element: Element


@dataclass(frozen=True)
class Strengthen:
    element: Element
    support: bool = False


@dataclass(frozen=True)
class Pass:
    pass


Move = Give | Claim | Strengthen | Pass


def counted(cards: Iterable[Element]) -> Hand:
    listed = list(cards)
    return tuple(listed.count(element) for element in Element)


def spread(hand: Hand) -> tuple[Element, ...]:
    return tuple(element for element in Element for _ in range(hand[element]))


def other(seat: int) -> int:
    return 1 - seat
