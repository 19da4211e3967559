"""A match at one revision, as plain values from which any viewer's board can be drawn.

A scene crosses the channel layer, so a socket draws its board with no query. It holds the whole
state, and never leaves the server.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Self

import msgspec

from boardgames.accounts.labels import labelled
from boardgames.accounts.models import Policy
from boardgames.matches.clock import Clock
from boardgames.matches.models import Event, Match, Origin, Seat, Status
from boardgames.matches.outcome import Outcome
from boardgames.matches.pace import Pace
from boardgames.matches.remarks import Remark
from boardgames.matches.storage import sitetime, snapshots
from games.contract import Note
from games.position import Position
from games.registry import Game, get_game


class Sitter(msgspec.Struct, frozen=True, omit_defaults=True):
    number: int
    user_id: int | None
    name: str
    rank: int | None
    result: str
    rating: int | None
    provisional: bool
    rating_change: int | None
    given_name: str = ""
    even_level: float | None = None
    next_even_level: float | None = None
    is_bot_account: bool = False

    def __str__(self) -> str:
        return labelled(self.name, is_bot=self.is_bot_account)

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(*[getattr(seat, name) for name in cls.__struct_fields__])


@dataclass(frozen=True)
class Entry:
    """One event of the log."""

    number: int
    seat: int | None
    notes: tuple[Note, ...]

    @classmethod
    def of(cls, event: Event) -> Self:
        notes = msgspec.json.decode(event.notes, type=tuple[Note, ...])
        return cls(event.number, event.seat, notes)


@dataclass(frozen=True)
class Scene:
    code: str
    slug: str
    status: str
    revision: int
    sitters: tuple[Sitter, ...]
    snapshot: str
    versions: tuple[str, ...]
    moves_made: tuple[int, ...]
    pace: Pace
    clock: Clock
    now: float
    cancel_votes: tuple[int, ...]
    practice: bool
    hints: dict[str, str]
    event_count: int
    log: tuple[Entry, ...]
    """The latest entries: all of them, or just those of the last change."""
    ending: str
    leaver: int | None
    annulled: bool
    rated: bool
    started_rated: bool
    rematch: str
    rematch_open: bool
    may_cancel: bool = True
    may_give_time: bool = True
    may_rematch: bool = True
    from_position: bool = False
    remarks: dict[str, Remark] = field(default_factory=dict)
    rematch_players: tuple[int, ...] = ()
    """The ids of those who wait at the rematch's table."""
    in_tournament: bool = False
    one_device: bool = False
    revealed: str = ""
    paused_until: dict[str, float] = field(default_factory=dict)
    hint_reason: str = ""
    helped: bool = False
    """Whether a hint was asked for, or a move taken back."""
    closed_to_programs: bool = False
    seat_count: int = 2

    @classmethod
    def of(cls, match: Match, events: Iterable[Event] = (), now: float | None = None) -> Self:
        if now is None:
            now = sitetime.now() if match.flag_at else 0.0
        if match.started_at:
            snapshots.position_of(match)  # Renews a snapshot that is out of date.
        rematch = match.rematch
        if rematch and rematch.status == Status.CANCELLED:
            rematch = None
        return cls(
            code=match.code,
            slug=match.slug,
            status=match.status,
            revision=match.revision,
            sitters=tuple(map(Sitter.of, match.seated)),
            snapshot=match.snapshot,
            versions=tuple(version_of(match, seat) for seat in range(len(match.moves_made))),
            moves_made=tuple(match.moves_made),
            pace=match.pace,
            clock=match.clock,
            now=now,
            cancel_votes=tuple(match.cancel_votes),
            practice=match.is_practice,
            hints=match.hints,
            event_count=match.event_count,
            log=tuple(map(Entry.of, events)),
            ending=match.ending,
            leaver=match.leaver,
            annulled=match.annulled,
            rated=match.is_rated,
            started_rated=match.started_rated,
            rematch=rematch.code if rematch else "",
            rematch_open=rematch is not None and rematch.status == Status.WAITING,
            may_cancel=match.may_cancel,
            may_give_time=match.may_give_time,
            may_rematch=match.may_rematch and not _switched_off(match),
            remarks={seat: Remark(*remark) for seat, remark in match.remarks.items()},
            rematch_players=_waiting_at(rematch),
            from_position=match.from_position,
            in_tournament=match.origin == Origin.TOURNAMENT,
            one_device=match.one_device,
            revealed=match.revealed,
            paused_until=match.paused_until,
            hint_reason=match.hint_reason,
            helped=bool(match.hints or match.takebacks),
            closed_to_programs=match.closed_to_programs,
            seat_count=match.seat_count,
        )

    @classmethod
    def with_whole_log(cls, match: Match) -> Self:
        """Without the moves and the result that were stored since the match's row was read."""
        scene = cls.of(match, match.events.filter(number__lte=match.event_count))
        if scene.over:
            return scene
        undecided = partial(msgspec.structs.replace, rank=None, result="", rating_change=None)
        return replace(scene, sitters=tuple(map(undecided, scene.sitters)))

    @property
    def game(self) -> Game:
        return get_game(self.slug)

    @property
    def started(self) -> bool:
        return bool(self.snapshot)

    @property
    def over(self) -> bool:
        return self.status == Status.OVER

    @cached_property
    def outcome(self) -> Outcome:
        """Of a match that is over."""
        return Outcome(
            self.ending,
            self.leaver,
            self.annulled,
            ranks=tuple(sitter.rank for sitter in self.sitters),
            started_rated=self.started_rated,
            all_moved=all(self.moves_made),
            from_position=self.from_position,
            one_device=self.one_device,
        )

    @cached_property
    def position(self) -> Position:
        return snapshots.thaw(self.game.rules, self.snapshot)

    @cached_property
    def to_move(self) -> tuple[int, ...]:
        return self.position.to_move if self.status == Status.PLAYING else ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """For people to read: a bot account's is labelled."""
        return tuple(map(str, self.sitters))

    @property
    def covered(self) -> bool:
        """On one device, whether the seat that is to move has yet to ask for its secrets."""
        in_turn = self.one_device and self.to_move and self.game.rules.has_secrets
        return bool(in_turn) and self.revealed != self.versions[min(self.to_move)]

    def seat_of(self, user_id: int | None) -> int | None:
        if user_id is None:
            return None
        return next((sitter.number for sitter in self.sitters if sitter.user_id == user_id), None)


def _switched_off(match: Match) -> bool:
    """Asked only once it is over, to spare a move the query."""
    return match.status == Status.OVER and match.slug in Policy.current().games_off


def _waiting_at(table: Match | None) -> tuple[int, ...]:
    if table is None or table.status != Status.WAITING:
        return ()
    return tuple(table.seats.exclude(user=None).values_list("user", flat=True))


def version_of(match: Match, seat: int, *, moves_ago: int = 0) -> str:
    """Names a seat's next decision by its own moves alone, so another's gift leaves it as it is."""
    decision = f"{match.code} {seat} {match.takebacks} {match.moves_made[seat] - moves_ago}"
    return hashlib.sha256(decision.encode()).hexdigest()[:12]
