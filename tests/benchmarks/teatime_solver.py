"""How much faster Tea Time's solver judges every first move of a last round than a plain search.

Run it as `python -m tests.benchmarks.teatime_solver`. The exit status is 1 if the two disagree,
or if the median ratio misses the target. With `--judge`, it times the review of whole matches.
"""

import sys
from argparse import ArgumentParser
from functools import cache
from random import Random
from statistics import mean, median
from time import process_time

from games.teatime.cards import ALICE
from games.teatime.engine.bot import TeaTimeMind
from games.teatime.engine.duel import Duel
from games.teatime.engine.forecast import forecast
from games.teatime.engine.packing import STEPS, Worth, pack
from games.teatime.engine.tree import lines_on
from games.teatime.rules import TeaTime

TARGET = 100
RULES, MIND = TeaTime(), TeaTimeMind()


def plain_winning_openings(state):
    """Unpruned and memoised, but with bit masks, packed holdings and cached lists of moves."""
    full, worth = (1 << len(state.grid)) - 1, Worth(forecast(state))

    def opening_wins(opening):
        grid = state.grid[:opening] + ALICE + state.grid[opening + 1 :]
        takes = lines_on(state, grid).values()
        fitting = cache(lambda left: [take for take in takes if take[0] & left == take[0]])

        @cache
        def wins(left, mine, theirs):
            if not left:
                return worth[mine] > worth[theirs]
            replies = [wins(left ^ mask, theirs, mine + step) for mask, step in fitting(left)]
            return not all(replies)

        opener = pack(state, state.mover) + STEPS[state.grid[opening]]
        other = pack(state, 1 - state.mover)
        outcomes = [
            wins(full ^ mask, opener, other + step) for mask, step in takes if mask.bit_count() <= 2
        ]
        wins.cache_clear()
        return all(outcomes)

    return [
        move
        for move in RULES.legal_moves(state, state.mover)
        if opening_wins(*state.layout.lines[move])
    ]


def match(seats, random):
    """Each position of a match between level-3 bots, with its move."""
    state = RULES.setup(seats, 0, {})
    while not state.over:
        if state.cleared:
            state = RULES.apply_deal(state, RULES.draw_deal(state, random))
        seat = state.mover
        move = MIND.choose(RULES.view(state, seat), RULES.legal_moves(state, seat), 3, random)
        yield state, move
        state = RULES.apply_move(state, seat, move)


def timed(call, *arguments):
    started = process_time()
    return call(*arguments), process_time() - started


def compare(count, random):
    ratios = []
    for _ in range(count):
        state = next(state for state, _ in match(2, random) if state.round == state.layout.rounds)
        found, fast = timed(lambda state: Duel(state).winning(), state)
        expected, slow = timed(plain_winning_openings, state)
        if found != expected:
            print(f"They disagree on {state}")
            return False
        ratios.append(slow / fast)
        print(f"{len(found)} openings win: {fast:.3f} s against {slow:.1f} s", flush=True)
    met = median(ratios) >= TARGET
    print(f"Median ratio {median(ratios):.0f}; target {TARGET}: {'met' if met else 'MISSED'}")
    return met


def time_reviews(count, random):
    for seats in RULES.seat_counts:
        seconds = {}
        for _ in range(count):
            for state, move in match(seats, random):
                verdict, spent = timed(MIND.judge, state, state.mover, move)
                seconds.setdefault("exact" if verdict.exact else "estimate", []).append(1e3 * spent)
        for kind, spent in seconds.items():
            print(
                f"{seats} seats, {len(spent)} {kind} verdicts, CPU ms: "
                f"median {median(spent):.1f}, mean {mean(spent):.1f}, worst {max(spent):.0f}"
            )
    return True


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--judge", action="store_true")
    options = parser.parse_args()
    run = time_reviews if options.judge else compare
    sys.exit(0 if run(options.matches, Random(options.seed)) else 1)
