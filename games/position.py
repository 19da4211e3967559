"""A game at one moment, spoken to in notation, so that callers need know no game's types."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from games.contract import AnyRules, Illegal, Note, Unreadable, Value

MAX_NOTATION_LENGTH = 200


@dataclass(frozen=True)
class Event:
    """A seat's move, or a deal (no seat)."""

    seat: int | None
    text: str


@dataclass(frozen=True)
class Step:
    """An accepted event in canonical notation, what it did, and where it led."""

    event: Event
    notes: tuple[Note, ...]
    position: "Position"


@dataclass(frozen=True)
class Position:
    rules: AnyRules
    state: Any

    @classmethod
    def start(cls, rules: AnyRules, seats: int, first: int, options: Mapping[str, object]) -> Self:
        if seats not in rules.seat_counts:
            raise Illegal("seat-count", count=seats, allowed=_listed(rules.seat_counts))
        if not 0 <= first < seats:
            raise Illegal("no-such-seat", seat=first, last=seats - 1)
        return cls(rules, rules.setup(seats, first, complete_options(rules, options)))

    @property
    def needs_deal(self) -> bool:
        return self.rules.needs_deal(self.state)

    @property
    def to_move(self) -> tuple[int, ...]:
        return self.rules.to_move(self.state)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.rules.scores(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.rules.winners(self.state)

    @property
    def over(self) -> bool:
        return bool(self.winners)

    def legal_moves(self, seat: int) -> list[str]:
        if seat not in self.to_move:
            return []
        return [self.rules.write_move(move) for move in self.rules.legal_moves(self.state, seat)]

    def view(self, viewer: int | None, *, reveal: bool = False) -> Any:
        return self.rules.view(self.state, viewer, reveal=reveal)

    def draw_deal(self, random: Random) -> Event:
        return Event(None, self.rules.write_deal(self.rules.draw_deal(self.state, random)))

    def apply(self, event: Event) -> Step:
        """Play one event, or raise `Refused`."""
        if self.over:
            raise Illegal("match-over")
        if len(event.text) > MAX_NOTATION_LENGTH:
            raise Unreadable("too-long", limit=MAX_NOTATION_LENGTH)
        if event.seat is None:
            return self._deal(event.text)
        return self._move(event.seat, event.text)

    def _deal(self, text: str) -> Step:
        rules = self.rules
        if not self.needs_deal:
            raise Illegal("no-deal-due")
        deal = rules.read_deal(text)
        after = rules.apply_deal(self.state, deal)
        event = Event(None, rules.write_deal(deal))
        return Step(event, rules.deal_notes(after), Position(rules, after))

    def _move(self, seat: int, text: str) -> Step:
        rules = self.rules
        if self.needs_deal:
            raise Illegal("deal-due")
        if seat not in self.to_move:
            raise Illegal("not-your-turn", seat=seat)
        move = rules.read_move(text)
        after = rules.apply_move(self.state, seat, move)
        notes = rules.move_notes(self.state, seat, move, after)
        return Step(Event(seat, rules.write_move(move)), notes, Position(rules, after))


def complete_options(rules: AnyRules, given: Mapping[str, object]) -> dict[str, Value]:
    """Every option of the game, with defaults filled in; `Illegal` names one that is wrong."""
    known = {option.name: option for option in rules.options}
    chosen = {name: option.default for name, option in known.items()}
    for name, value in given.items():
        if name not in known:
            raise Illegal("unknown-option", name=name)
        values = known[name].values
        # Compared as text, so that "2" counts as 2 but True does not count as 1.
        typed = str(value).strip().lower()
        matching = [allowed for allowed in values if str(allowed) == typed]
        if not matching:
            raise Illegal("option-value", name=name, allowed=_listed(values))
        chosen[name] = matching[0]
    return chosen


def _listed(values: tuple[Value, ...]) -> str:
    return ", ".join(str(value) for value in values)
