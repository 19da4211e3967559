"""How long it takes to judge a whole match of The Yellow House, and how often moves are blamed.

Run it as `python -m tests.benchmarks.yellowhouse_review`. Level 1 plays level 3.
"""

from argparse import ArgumentParser
from collections import Counter
from random import Random
from statistics import median
from time import process_time

from games.yellowhouse.engine.bot import YellowHouseMind
from games.yellowhouse.rules import YellowHouse

RULES = YellowHouse()
LEVELS = (1, 3)


def moves_of_match(seed):
    random, mind = Random(seed), YellowHouseMind()
    state = RULES.setup(2, seed % 2, {})
    while not RULES.winners(state):
        if RULES.needs_deal(state):
            state = RULES.apply_deal(state, RULES.draw_deal(state, random))
        seat = RULES.to_move(state)[0]
        view, moves = RULES.view(state, seat), RULES.legal_moves(state, seat)
        move = mind.choose(view, moves, LEVELS[seat], random)
        yield state, seat, move
        state = RULES.apply_move(state, seat, move)


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5)
    seconds, made, blamed = [], Counter(), Counter()
    for seed in range(max(1, parser.parse_args().matches)):
        moves, mind = list(moves_of_match(seed)), YellowHouseMind()
        started = process_time()
        for state, seat, move in moves:
            made[seat] += 1
            blamed[seat] += mind.judge(state, seat, move).better is not None
        seconds.append(process_time() - started)
        print(f"{len(moves)} moves judged in {seconds[-1]:.1f} s", flush=True)
    print(f"CPU seconds a match: median {median(seconds):.1f}, worst {max(seconds):.1f}")
    for seat, level in enumerate(LEVELS):
        print(f"Level {level}: {blamed[seat]} of {made[seat]} moves blamed")


if __name__ == "__main__":
    main()
