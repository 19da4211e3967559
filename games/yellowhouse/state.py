"""A match at one moment. `Table` is what everyone sees; `State` adds the secrets."""

from dataclasses import dataclass
from functools import cached_property

from games.yellowhouse.cards import (
    CARDS_PER_ELEMENT,
    HAND_SIZE,
    SEATS,
    SUPPORT_POOL,
    Element,
    Give,
    Hand,
    counted,
)

CARDS_TO_WIN = 3


@dataclass(frozen=True)
class Play:
    """A claim, with what was paid to lift its token from `start` to `level`."""

    seat: int
    element: Element
    start: int
    level: int
    support: bool = False

    @property
    def discards(self) -> int:
        return self.level - self.start - self.support

    @property
    def cards(self) -> int:
        """How many cards left the hand."""
        return self.discards + 1


Trick = tuple[Play, ...]


@dataclass(frozen=True)
class RoundEnd:
    round: int
    trick: Trick
    """The last trick, whose last claim won the round."""
    cards_left: int
    """How many cards the loser still held. Which ones stays secret."""


@dataclass(frozen=True)
class Table:
    turn: int
    """Who plays next, or leads once the gifts are made."""
    round: int = 0
    levels: tuple[int, ...] = (1, 1, 1, 1)
    trick: Trick = ()
    tricks: tuple[Trick, ...] = ()
    """This round's finished tricks. One of fewer than four claims ended at a pass."""
    scored: tuple[tuple[Element, ...], ...] = ((), ())
    previous: RoundEnd | None = None
    """The latest round to have ended, unless the position was set up since."""
    spent_before: tuple[tuple[Hand, int], ...] = (((0, 0, 0, 0), 0),) * len(SEATS)
    """In a position that was set up, each seat's played cards and Support that no trick holds."""

    @property
    def in_round(self) -> bool:
        return self.round > sum(map(len, self.scored))

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(
            seat
            for seat, cards in enumerate(self.scored)
            if len(cards) == CARDS_TO_WIN or len(set(cards)) < len(cards)
        )

    @property
    def deck(self) -> Hand:
        """The cards that nobody has scored."""
        scored = counted(card for cards in self.scored for card in cards)
        return tuple(CARDS_PER_ELEMENT - count for count in scored)

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        return tuple(play for trick in (*self.tricks, self.trick) for play in trick)

    @property
    def fresh_play(self) -> Play | None:
        """The claim that the last move made, unless that was a gift or a pass."""
        if self.trick:
            return self.trick[-1]
        full = self.tricks and len(self.tricks[-1]) == len(Element)
        return self.tricks[-1][-1] if full else None

    @cached_property
    def _spent(self) -> tuple[tuple[Hand, int], ...]:
        """Each seat's cards and Support in this round, which one board asks for many times."""
        cards = [list(played) for played, _ in self.spent_before]
        support = [used for _, used in self.spent_before]
        for play in self.plays:
            cards[play.seat][play.element] += play.cards
            support[play.seat] += play.support
        return tuple((tuple(cards[seat]), support[seat]) for seat in SEATS)

    @property
    def led(self) -> bool:
        """Whether this round's first card has been played."""
        return any(any(self.played(seat)) for seat in SEATS)

    @property
    def support_left(self) -> int:
        return SUPPORT_POOL - sum(map(self.support_used, SEATS))

    def support_used(self, seat: int) -> int:
        return self._spent[seat][1]

    def played(self, seat: int) -> Hand:
        """The cards that a seat has claimed with or discarded this round."""
        return self._spent[seat][0]

    def hand_size(self, seat: int) -> int:
        return HAND_SIZE - sum(self.played(seat)) if self.in_round or self.trick else 0


@dataclass(frozen=True)
class State:
    table: Table
    hands: tuple[Hand, ...] = ((0, 0, 0, 0), (0, 0, 0, 0))
    """A gift stays in its giver's hand until both are made."""
    gifts: tuple[Give | None, ...] = (None, None)


@dataclass(frozen=True)
class View:
    """What one seat, or a spectator, knows. A hand or gift that is hidden from them is None."""

    viewer: int | None
    table: Table
    hands: tuple[Hand | None, ...]
    gifts: tuple[Give | None, ...]
    has_given: tuple[bool, ...]

    @property
    def giving(self) -> bool:
        return self.table.in_round and not all(self.has_given)


def view_of(state: State, viewer: int | None, *, reveal: bool) -> View:
    exchanged = all(state.gifts)
    known = [reveal or seat == viewer for seat in SEATS]
    return View(
        viewer=viewer,
        table=state.table,
        hands=tuple(state.hands[seat] if known[seat] else None for seat in SEATS),
        gifts=tuple(state.gifts[seat] if known[seat] or exchanged else None for seat in SEATS),
        has_given=tuple(gift is not None for gift in state.gifts),
    )
