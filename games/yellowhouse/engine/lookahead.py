"""Alpha-beta over a few tricks with both hands open, and the network's score at the end."""

from games.yellowhouse.engine.network import ONE, Network
from games.yellowhouse.engine.packed import ALL_CLAIMED, ONE_CARD, SIZE, claims

WON = 20 * ONE


class Lookahead:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.scores: dict[tuple[int, int, int], int] = {}
        self.nodes = 0

    def score(
        self,
        mover: int,
        waiter: int,
        levels: int,
        trick: int,
        tricks: int,
        floor: int = -WON,
        ceiling: int = WON,
    ) -> int:
        """For the mover, after the trick in hand (if one is open) and `tricks` more."""
        self.nodes += 1
        if trick:
            if not waiter & SIZE:
                return -WON
            passed = -self.score(waiter, mover, levels, 0, tricks, -ceiling, -floor)
            floor = max(floor, passed)
        elif mover & SIZE <= ONE_CARD:
            return WON
        elif tricks:
            tricks -= 1
        else:
            key = mover, waiter, levels
            score = self.scores.get(key)
            if score is None:
                score = self.scores[key] = self.network.score(mover, waiter, levels)
            return score
        if floor >= ceiling:
            return floor
        for then, lifted, claimed in claims(mover, waiter, levels, trick):
            if claimed & ALL_CLAIMED == ALL_CLAIMED:
                score = self.score(then, waiter, lifted, 0, tricks, floor, ceiling)
            else:
                score = -self.score(waiter, then, lifted, claimed, tricks, -ceiling, -floor)
            if score > floor:
                floor = score
                if floor >= ceiling:
                    break
        return floor
