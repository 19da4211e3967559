"""A round as it lies on the table, without the order of its earlier tricks."""

from dataclasses import dataclass
from typing import Self

from games.contract import Illegal
from games.yellowhouse.cards import SEATS, Element, Give, Hand, counted, other, spread
from games.yellowhouse.state import Play, State, Table

NO_CARDS = (counted(()),) * len(SEATS)


@dataclass(frozen=True)
class Setup:
    """It may be impossible. Each of the fields of cards has a `Hand` for each seat."""

    hands: tuple[Hand, ...]
    turn: int
    levels: tuple[int, ...]
    trick: tuple[Element, ...]
    played: tuple[Hand, ...]
    """This round's claims and discards, with those of `trick`."""
    support: tuple[int, ...]
    gifts: tuple[Hand, ...]
    scored: tuple[Hand, ...]

    @classmethod
    def of(cls, state: State) -> Self:
        table = state.table
        return cls(
            hands=state.hands,
            turn=table.turn,
            levels=table.levels,
            trick=tuple(play.element for play in table.trick),
            played=tuple(map(table.played, SEATS)),
            support=tuple(map(table.support_used, SEATS)),
            gifts=tuple(counted(gift.cards if gift else ()) for gift in state.gifts),
            scored=tuple(map(counted, table.scored)),
        )

    @property
    def in_round(self) -> bool:
        """A round in which a hand is empty is over, and its last card is among those scored."""
        return all(map(any, self.hands))

    @property
    def claims(self) -> list[tuple[int, Element]]:
        """The trick, with the seat that made each claim."""
        last = other(self.turn) if self.in_round else self.turn
        return [
            (last if (len(self.trick) - index) % 2 else other(last), card)
            for index, card in enumerate(self.trick)
        ]

    def state(self) -> State:
        """How the trick's claims were paid for no longer matters, so each counts as one card."""
        earlier = [list(cards) for cards in self.played]
        for seat, card in self.claims:
            earlier[seat][card] -= 1
            if earlier[seat][card] < 0:
                raise Illegal("claim-not-played", player=seat + 1, element=card.word)
        table = Table(
            turn=self.turn,
            round=sum(map(sum, self.scored)) + self.in_round,
            levels=self.levels,
            trick=tuple(
                Play(seat, card, self.levels[card], self.levels[card]) for seat, card in self.claims
            ),
            scored=tuple(map(spread, self.scored)),
            spent_before=tuple(zip(map(tuple, earlier), self.support, strict=True)),
        )
        gifts = tuple(Give(spread(gift)) if any(gift) else None for gift in self.gifts)
        return State(table, self.hands, gifts)
