"""How a match ended, and for whom that counts. The site, uploads and commands all ask this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from games.position import Position

_LOST_BY_LEAVING = ("resigned", "time", "abandoned", "forfeited")
_KINDS = (*_LOST_BY_LEAVING, "aborted", "agreed", "stopped")


@dataclass(frozen=True)
class Conclusion:
    ending: str
    """`rules`, or the kind of an early ending."""
    leaver: int | None
    """The seat that ended the match early."""
    annulled: bool
    ranks: tuple[int | None, ...]
    """Each seat's place. None where the match has no result."""
    from_position: bool = field(default=False, kw_only=True)
    """Whether it was practice, which went on from a given position."""
    one_device: bool = field(default=False, kw_only=True)
    """Whether all seats were played from one login."""

    @property
    def played_for(self) -> bool:
        """Whether it ended in a way that gives places, even if they were annulled since."""
        left = self.leaver is not None and self.ending in _LOST_BY_LEAVING
        return left or not self.early

    @property
    def decided(self) -> bool:
        """Whether there is a result."""
        return self.played_for and not self.annulled

    @property
    def early(self) -> bool:
        """Whether something other than the rules ended it."""
        return self.ending != "rules"

    @property
    def cut_short(self) -> bool:
        """Whether one of several left. The others' scores prove nothing, and could be fixed."""
        return self.decided and self.early and len(self.ranks) > 2

    @property
    def leaders(self) -> list[int]:
        return [seat for seat, place in enumerate(self.ranks) if place == 1]

    @property
    def winners(self) -> list[int]:
        return [] if self.cut_short else self.leaders

    @property
    def counts_for(self) -> list[int]:
        """The seats whose tallies, streaks and ratings it may change."""
        if not self.decided or self.from_position or self.one_device:
            return []
        return [s for s in range(len(self.ranks)) if s == self.leaver or not self.cut_short]

    def result_of(self, seat: int) -> str:
        """What the seat's place amounts to, whether or not it counts."""
        if self.ranks[seat] is None:
            return "none"
        if self.ranks[seat] != 1:
            return "loss"
        return "win" if len(self.leaders) == 1 else "shared"

    def counts_as(self, seat: int) -> str:
        return self.result_of(seat) if seat in self.counts_for else "none"

    def between(self, seat: int, other: int) -> str:
        """What it counts as against one opponent: finishing ahead of them is a win."""
        own, theirs = self.ranks[seat], self.ranks[other]
        if own is None or theirs is None or seat not in self.counts_for:
            return "none"
        return "shared" if own == theirs else "win" if own < theirs else "loss"

    def placed(self, ranks: Sequence[int]) -> Self:
        """With these places, if it has a result."""
        return replace(self, ranks=tuple(place if self.decided else None for place in ranks))

    def facts(self) -> dict[str, object]:
        """What the events cannot tell, as keys of a record. `concluded` reads them back."""
        facts = {
            "ending": self.early and {"kind": self.ending, "seat": self.leaver},
            "annulled": self.annulled,
            "from_position": self.from_position,
            "one_device": self.one_device,
        }
        return {key: value for key, value in facts.items() if value}

    def to_json(self) -> dict[str, object]:
        counts_as = [self.counts_as(seat) for seat in range(len(self.ranks))]
        return {"ranks": list(self.ranks), "counts_as": counts_as, **self.facts()}


def rank(position: Position, leaver: int | None) -> list[int]:
    """Each seat's place: winners first, a leaver last, and the others by their scores."""
    merits = [
        (seat != leaver, seat in position.winners, score)
        for seat, score in enumerate(position.scores)
    ]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def concluded(end: Position, facts: Mapping[str, object]) -> Conclusion | None:
    """From a record's last position and its extra keys. None if the match may still go on.

    Other programs may use these keys their own way, so nothing here refuses a record.
    """
    told, annulled = facts.get("ending"), facts.get("annulled") is True
    if not (end.over or annulled or isinstance(told, dict)):
        return None
    ending, leaver = ("rules", None) if end.over else _early_ending(told, len(end.scores))
    practice, shared = facts.get("from_position") is True, facts.get("one_device") is True
    unplaced = Conclusion(ending, leaver, annulled, (), from_position=practice, one_device=shared)
    return unplaced.placed(rank(end, leaver))


def _early_ending(told: object, seats: int) -> tuple[str, int | None]:
    fields = told if isinstance(told, dict) else {}
    kind, seat = str(fields.get("kind")).strip().lower(), fields.get("seat")
    if kind in ("agreed", "stopped"):
        return kind, None
    if kind in _KINDS and type(seat) is int and 0 <= seat < seats:
        return kind, seat
    if kind in ("time", "abandoned", "aborted") and fields.get("seat", 0) is None:
        return kind, None  # Several ran out of time at once.
    return "unknown", None
