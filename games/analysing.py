"""Judges every legal move of a position, in short searches that can take turns in a pool."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from games.analysts import Mark, Search, in_parts
from games.minds import AnyMind
from games.position import Position
from games.registry import get_game

Marks = Mapping[str, Mark]
"""By move, in notation."""

_JUDGED_AT_ONCE = 4


@dataclass(frozen=True)
class Inquiry:
    """About a seat that is to move, in a game that has a mind. It can be pickled."""

    slug: str
    state: Any
    seat: int

    @classmethod
    def of(cls, position: Position, seat: int) -> Self:
        return cls(position.rules.slug, position.state, seat)

    def plan(self) -> Sequence[Search[Any]]:
        game = get_game(self.slug)
        moves = game.rules.legal_moves(self.state, self.seat)
        if game.analyst:
            return game.analyst.plan(self.state, self.seat, moves)
        assert game.mind is not None
        judge = partial(_judged, game.mind, self.state, self.seat)
        return [partial(judge, part) for part in in_parts(moves, _JUDGED_AT_ONCE)]


def search(inquiry: Inquiry, number: int) -> Marks:
    """One search of the plan, counted from 0."""
    return _run(inquiry, inquiry.plan()[number])


def merged(marks: Marks, later: Marks) -> Marks:
    """Hindsight says nothing of what a player could know, so it keeps the estimate beside it."""
    result = {**marks, **later}
    for move, mark in later.items():
        if mark.hindsight and move in marks and not marks[move].hindsight:
            result[move] = replace(mark, estimate=marks[move].chance)
    return result


def analyse(inquiry: Inquiry) -> Marks:
    marks: Marks = {}
    for planned in inquiry.plan():
        marks = merged(marks, _run(inquiry, planned))
    return marks


def best_first(marks: Marks) -> list[str]:
    """Of equal moves, the quickest win or the longest defence."""

    def worth(move: str) -> tuple[float, float, int]:
        mark = marks[move]
        length = mark.length or 0
        return mark.chance, mark.estimate or 0, -length if mark.chance else length

    return sorted(marks, key=worth, reverse=True)


def likeness(position: Position, viewer: int | None) -> Hashable | None:
    """Equal for positions that are the same to this viewer. None where that would mean nothing."""
    game = get_game(position.rules.slug)
    if not position.to_move or game.notation is None:
        return None
    if game.analyst:
        return game.analyst.likeness(position.view(viewer))
    if viewer is None and game.rules.has_secrets:
        return None
    # The notation leaves out how a position was reached.
    return repr(game.rules.view(game.notation.read(game.notation.write(position.state)), viewer))


def _run(inquiry: Inquiry, planned: Search[Any]) -> Marks:
    write = get_game(inquiry.slug).rules.write_move
    return {write(move): mark for move, mark in planned().items()}


def _judged(mind: AnyMind, state: Any, seat: int, moves: Sequence[Any]) -> dict[Any, Mark]:
    verdicts = {move: mind.judge(state, seat, move) for move in moves}
    return {move: Mark(each.after, each.exact, each.hindsight) for move, each in verdicts.items()}
