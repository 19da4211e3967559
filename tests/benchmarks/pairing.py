"""How long a Swiss of 256 takes to pair. See docs/operators/speed.md. A miss exits with 1."""

import sys
import time

from tests.tournaments.formats.evenings import swiss_rounds

PLAYERS, ROUNDS, MOST_SECONDS = 256, 9, 5


def slowest_round(size, seats):
    times, since = [], time.process_time()
    for _ in swiss_rounds(1, size, ROUNDS, seats, away=0):
        times.append(time.process_time() - since)
        since = time.process_time()
    return max(times)


def main():
    missed = False
    for seats in (2, 3, 4):
        large, small = slowest_round(PLAYERS, seats), slowest_round(PLAYERS // 4, seats)
        print(f"{seats} seats: {large:.2f} s, {large / small:.1f} times a quarter of the players")
        missed |= large > MOST_SECONDS
    sys.exit(missed)


main()
