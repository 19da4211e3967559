"""What can still happen in a round, whoever plays well or badly.

Stacks of one symbol always fit, so a round ends with one stack for each symbol that *survives* on
top. Each move removes one stack, so their number decides who moves last.
"""

from collections.abc import Iterator
from functools import cache
from itertools import permutations

from games.soluna.engine.solver import Shape, mover_wins, moves_left, shape_of, successors
from games.soluna.state import Stack, Stacks

_Tops = tuple[tuple[str, int], ...]


@cache
def lengths(shape: Shape) -> frozenset[int]:
    """Every number of moves that the round can still take."""
    found = {length + 1 for after, _count in successors(shape) for length in lengths(after)}
    return frozenset(found or {0})


def settled(shape: Shape) -> bool:
    """Whether the same player moves last, whatever is played."""
    return len({length % 2 for length in lengths(shape)}) == 1


def best_successors(shape: Shape) -> list[Shape]:
    """Where the quickest wins lead, or else the longest defences."""
    return [after for after, _ in successors(shape) if moves_left(after) == moves_left(shape) - 1]


@cache
def moves_to_settle(shape: Shape) -> int:
    """Along the best lines, where the winner hurries to settle it and the loser keeps it open."""
    if settled(shape):
        return 0
    choose = min if moves_left(shape) % 2 else max
    return 1 + choose(map(moves_to_settle, best_successors(shape)))


def showing(stacks: Stacks) -> set[str]:
    return {stack[-1] for stack in stacks if stack}


def is_safe(stacks: Stacks, symbol: str) -> bool:
    """Whether the symbol survives, whatever is played."""
    return not _can_vanish(_tops(stacks), symbol, set())


def can_steer(stacks: Stacks, kept: str, covered: str) -> bool:
    """Whether the winner can win with all of `kept` on top and none of `covered`, by force."""

    @cache
    def forced(tops: _Tops) -> bool:
        symbols, shape = {symbol for symbol, _height in tops}, _shape(tops)
        if not symbols.issuperset(kept):
            return False
        if not moves_left(shape):
            return symbols.isdisjoint(covered)
        if mover_wins(shape):
            return any(not mover_wins(_shape(then)) and forced(then) for then in _following(tops))
        return all(map(forced, _following(tops)))

    return forced(_tops(stacks))


def stranded(stacks: Stacks, symbol: str) -> Stack | None:
    """The symbol's only stack, if no other stack can ever reach its height."""
    own = [stack for stack in stacks if stack.endswith(symbol)]
    others = shape_of(tuple(stack for stack in stacks if not stack.endswith(symbol)))
    return own[0] if len(own) == 1 and len(own[0]) not in _heights(others) else None


@cache
def _heights(shape: Shape) -> frozenset[int]:
    """Every height that a stack has, or can come to have."""
    now = frozenset(height for heights in shape for height in heights)
    return now.union(*(_heights(after) for after, _count in successors(shape)))


def _can_vanish(tops: _Tops, symbol: str, seen: set[_Tops]) -> bool:
    seen.add(tops)
    return all(top != symbol for top, _height in tops) or any(
        then not in seen and _can_vanish(then, symbol, seen) for then in _following(tops)
    )


def _tops(stacks: Stacks) -> _Tops:
    return tuple(sorted((stack[-1], len(stack)) for stack in stacks if stack))


def _shape(tops: _Tops) -> Shape:
    return shape_of(tuple(symbol * height for symbol, height in tops))


def _following(tops: _Tops) -> Iterator[_Tops]:
    for lifted, below in dict.fromkeys(permutations(tops, 2)):
        if lifted[0] == below[0] or lifted[1] == below[1]:
            rest = [*tops, (lifted[0], lifted[1] + below[1])]
            rest.remove(lifted)
            rest.remove(below)
            yield tuple(sorted(rest))
