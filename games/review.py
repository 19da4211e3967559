"""Judges the moves of a record."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.coaching import refutation_depth
from games.position import Event, Position
from games.record import Record
from games.registry import get_game


@dataclass(frozen=True)
class Judgement:
    """A `Verdict` in notation, with its place in the record."""

    event: int
    """Counted from 1."""
    seat: int
    exact: bool
    before: float
    after: float
    best: tuple[str, ...]
    better: str | None
    hindsight: bool


def moves_of(record: Record) -> Iterator[tuple[int, Position, Event]]:
    """Each move, with its number and the position before it: the arguments of `judge`."""
    position = record.start()
    for number, step in enumerate(record.steps(), start=1):
        if step.event.seat is not None:
            yield number, position, step.event
        position = step.position


def judge(number: int, position: Position, move: Event) -> Judgement:
    rules, mind = position.rules, get_game(position.rules.slug).mind
    assert mind is not None
    assert move.seat is not None
    verdict = mind.judge(position.state, move.seat, rules.read_move(move.text))
    return Judgement(
        event=number,
        seat=move.seat,
        exact=verdict.exact,
        before=verdict.before,
        after=verdict.after,
        best=tuple(map(rules.write_move, verdict.best)),
        better=None if verdict.better is None else rules.write_move(verdict.better),
        hindsight=verdict.hindsight,
    )


def judge_in_depth(number: int, position: Position, move: Event) -> tuple[Judgement, int | None]:
    """With the length of its refutation, if the move was a mistake."""
    found = judge(number, position, move)
    return found, refutation_depth(position, found.seat, move.text) if found.better else None
