"""Solves a round. Up to symmetry there are only 1,934 positions, each worked out when first met."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import permutations

from games.soluna.state import Stacks

Shape = tuple[tuple[int, ...], ...]
"""A position without its places or its symbols' names: the heights under each top symbol."""


def shape_of(stacks: Stacks) -> Shape:
    return _shape((stack[-1], len(stack)) for stack in stacks if stack)


@cache
def successors(shape: Shape) -> tuple[tuple[Shape, int], ...]:
    """Each shape that one move makes, with the number of legal moves that make it."""
    tops = [(symbol, height) for symbol, heights in enumerate(shape) for height in heights]
    counts: Counter[Shape] = Counter()
    for source, target in permutations(range(len(tops)), 2):
        (symbol, height), (symbol_below, height_below) = tops[source], tops[target]
        if symbol == symbol_below or height == height_below:
            rest = [top for index, top in enumerate(tops) if index not in (source, target)]
            counts[_shape([*rest, (symbol, height + height_below)])] += 1
    return tuple(counts.items())


@cache
def moves_left(shape: Shape) -> int:
    """How long the round lasts if the winner hurries and the loser holds out."""
    lengths = [moves_left(after) + 1 for after, _count in successors(shape)]
    winning = [length for length in lengths if length % 2]
    return min(winning) if winning else max(lengths, default=0)


def mover_wins(shape: Shape) -> bool:
    return moves_left(shape) % 2 == 1


@cache
def losing_share(shape: Shape) -> Fraction:
    """The share of the legal moves that lose, for a shape that has a move."""
    following = successors(shape)
    losing = sum(count for after, count in following if mover_wins(after))
    return Fraction(losing, sum(count for _after, count in following))


def _shape(tops: Iterable[tuple[object, int]]) -> Shape:
    heights: dict[object, list[int]] = {}
    for symbol, height in tops:
        heights.setdefault(symbol, []).append(height)
    return tuple(sorted(tuple(sorted(group)) for group in heights.values()))
