"""A match's clock: a value that is told the time, in seconds of `sitetime`."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from boardgames.matches.pace import DAY, Pace

GRACE = 1.0
"""How late a move may arrive and still count, for its time on the way."""
BETWEEN_ROUNDS = 5.0
FIRST_MOVE = 90.0
FIRST_MOVE_BY_LINK = 600.0
"""Longer, as the host may still be off sending the link."""
IDLE_DAYS = 30
"""An untimed match runs on a clock too, which nobody sees."""


@dataclass(frozen=True)
class Clock:
    left: tuple[float, ...]
    """Each seat's time when its turn began, or its last one ended."""
    deadlines: tuple[float | None, ...]
    """When each seat that is to move runs out."""

    @classmethod
    def set(cls, pace: Pace, seats: int) -> Self:
        return cls((_allowance(pace),) * seats, (None,) * seats)

    @property
    def flag_at(self) -> float | None:
        running = [deadline for deadline in self.deadlines if deadline is not None]
        return min(running) + GRACE if running else None

    def overdue(self, now: float) -> list[int]:
        """The seat that ran out first, if one has; several only if at the very same moment."""
        flag_at = self.flag_at
        if flag_at is None or now <= flag_at:
            return []
        return [
            seat
            for seat, deadline in enumerate(self.deadlines)
            if deadline is not None and deadline + GRACE == flag_at
        ]

    def showing(self, seat: int, now: float) -> float:
        deadline = self.deadlines[seat]
        return self.left[seat] if deadline is None else min(self.left[seat], max(0, deadline - now))

    def stop(self, seat: int, now: float, pace: Pace, *, first_move: bool) -> "Clock":
        if not pace.bank:
            left = _allowance(pace)
        elif first_move:
            left = self.left[seat]
        else:
            left = self.showing(seat, now) + pace.increment
        return self._with(seat, left, None)

    def run(self, seats: Collection[int], start: float, first_moves: dict[int, float]) -> "Clock":
        """Run just these seats' clocks. `first_moves` has the time for those yet to move."""
        deadlines = [
            (running or start + first_moves.get(seat, left)) if seat in seats else None
            for seat, (left, running) in enumerate(zip(self.left, self.deadlines, strict=True))
        ]
        return Clock(self.left, tuple(deadlines))

    def halt(self, now: float, moves_made: Sequence[int]) -> "Clock":
        left = [
            self.showing(seat, now) if made else self.left[seat]
            for seat, made in enumerate(moves_made)
        ]
        return Clock(tuple(left), (None,) * len(left))

    def add(self, seat: int, seconds: float) -> "Clock":
        deadline = self.deadlines[seat]
        later = None if deadline is None else deadline + seconds
        return self._with(seat, self.left[seat] + seconds, later)

    def put_off(self, seat: int, seconds: float) -> "Clock":
        """Move a running clock's deadline, and leave the time that its seat has."""
        deadline = self.deadlines[seat]
        return self._with(seat, self.left[seat], None if deadline is None else deadline + seconds)

    def put_back(self, seat: int, left: float) -> "Clock":
        """Stop a seat's clock at what it showed earlier."""
        return self._with(seat, left, None)

    def _with(self, seat: int, left: float, deadline: float | None) -> "Clock":
        return Clock(
            (*self.left[:seat], left, *self.left[seat + 1 :]),
            (*self.deadlines[:seat], deadline, *self.deadlines[seat + 1 :]),
        )


def _allowance(pace: Pace) -> float:
    return float(pace.bank or (pace.days or IDLE_DAYS) * DAY)
