"""The twelve discs: how they fall, and how they stack."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from random import Random

from games.contract import Illegal
from games.soluna.state import PLACES, SYMBOLS, Lift, Stack, Stacks

DISCS = tuple(combinations(SYMBOLS, 2)) * 2
MOST_OF_ONE_SYMBOL = 6
MOST_OF_TWO_SYMBOLS = 10


def throw(random: Random) -> Stacks:
    return tuple(random.choice(sides) for sides in random.sample(DISCS, len(DISCS)))


def check_throw(stacks: Stacks) -> None:
    """By Hall's theorem, the discs can show any throw that keeps these two limits."""
    counts = [count for _symbol, count in Counter(stacks).most_common(2)]
    if counts[0] > MOST_OF_ONE_SYMBOL:
        raise Illegal("one-symbol-too-often", count=counts[0], limit=MOST_OF_ONE_SYMBOL)
    if sum(counts) > MOST_OF_TWO_SYMBOLS:
        raise Illegal("two-symbols-too-often", count=sum(counts), limit=MOST_OF_TWO_SYMBOLS)


def fits(lifted: Stack, target: Stack) -> bool:
    return len(lifted) == len(target) or lifted[-1] == target[-1]


def lifts(stacks: Stacks) -> Iterator[Lift]:
    standing = [(place, stack) for place, stack in enumerate(stacks) if stack]
    for source, lifted in standing:
        for target, below in standing:
            if source != target and fits(lifted, below):
                yield Lift(source, target)


def after_lift(stacks: Stacks, lift: Lift) -> Stacks:
    for place in (lift.source, lift.target):
        if not stacks[place]:
            raise Illegal("empty-place", place=PLACES[place])
    if lift.source == lift.target:
        raise Illegal("onto-itself")
    lifted, below = stacks[lift.source], stacks[lift.target]
    if not fits(lifted, below):
        raise Illegal("no-match", symbol=lifted[-1], height=len(lifted))
    after = list(stacks)
    after[lift.source], after[lift.target] = "", below + lifted
    return tuple(after)
