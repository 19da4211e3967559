"""Makes weights.txt by self-play: `python -m games.yellowhouse.engine.training`.

At the start of each trick, the network is nudged towards what a search of that trick finds.
"""

from random import Random

from games.yellowhouse.cards import CARDS_PER_ELEMENT, GIFT_SIZE, HAND_SIZE
from games.yellowhouse.engine.lookahead import Lookahead
from games.yellowhouse.engine.network import (
    AGAINST,
    FULL_LANE,
    HALF_LANE,
    LANE,
    LOW_BITS,
    ONE,
    ROWS,
    SIGN_BITS,
    STORED_STEP,
    UNITS,
    WEIGHTS,
    Network,
    chance,
    features_of,
)
from games.yellowhouse.engine.packed import ONE_CARD, SHIFTS, pack

ROUNDS = 1_500_000
FIRST_RATE, LAST_RATE = 0.03, 0.0005
STRAYING = 0.15
"""How often play goes on from any end of the trick, and not the best, so as to meet mistakes."""
DECK = [1 << shift for shift in SHIFTS] * CARDS_PER_ELEMENT


def train(rounds: int, random: Random) -> Network:
    network = Network([_below(9, random) - 4 for _ in range(UNITS)] for _ in range(ROWS))
    for played in range(rounds):
        _play_round(network, FIRST_RATE + (LAST_RATE - FIRST_RATE) * played / rounds, random)
    return network


def written(network: Network) -> str:
    return "".join(" ".join(map(str, _weights(row))) + "\n" for row in network.rows)


def opening(random: Random) -> tuple[int, int, int]:
    """A leader, a follower and the levels, after a deal and two random gifts."""
    deck = DECK.copy()
    cards = [deck.pop(_below(len(deck), random)) for _ in range(2 * HAND_SIZE)]
    first, second = cards[:HAND_SIZE], cards[HAND_SIZE:]
    levels = pack((1, 1, 1, 1)) + sum(first[:GIFT_SIZE] + second[:GIFT_SIZE])
    return sum(first) + HAND_SIZE * ONE_CARD, sum(second) + HAND_SIZE * ONE_CARD, levels


def _play_round(network: Network, rate: float, random: Random) -> None:
    start = opening(random)
    while True:
        search = Lookahead(network)
        found = search.score(*start, 0, 1)
        _nudge(network, features_of(*start), rate * (chance(found) - chance(network.score(*start))))
        best = [end for end, score in search.scores.items() if abs(score) == abs(found)]
        ends = list(search.scores) if random.random() < STRAYING else best
        if not ends:
            return
        start = ends[_below(len(ends), random)]


def _nudge(network: Network, features: list[int], amount: float) -> None:
    firing = network.lanes(features) >> LANE - 1 & LOW_BITS
    step = (firing - 2 * (firing & AGAINST)) * round(amount * ONE)
    for feature in features:
        network.rows[feature] += step


def _below(count: int, random: Random) -> int:
    """Only `random()` is promised to give the same numbers in every version of Python."""
    return int(random.random() * count)


def _weights(row: int) -> list[int]:
    lanes = (row + SIGN_BITS >> unit * LANE & FULL_LANE for unit in range(UNITS))
    return [round((lane - HALF_LANE) / STORED_STEP) for lane in lanes]


if __name__ == "__main__":
    WEIGHTS.write_text(written(train(ROUNDS, Random(0))), "ascii")
