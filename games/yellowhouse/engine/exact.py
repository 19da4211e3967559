"""Solves a round with both hands open, however long that takes: the proof behind a review."""

from games.yellowhouse.engine.lookahead import Lookahead
from games.yellowhouse.engine.network import ONE, trained
from games.yellowhouse.engine.packed import ALL_CLAIMED, ONE_CARD, OPPONENT, SIZE, Spot, claims

ORDERED_FROM = 14 * ONE_CARD
"""With fewer cards in play, asking the network which move to try first costs more than it saves."""


class Exact:
    def __init__(self, known: dict[int, bool]) -> None:
        """`known` says whether the leader wins, and holds for any round of any match."""
        self.known = known
        self.lookahead = Lookahead(trained())

    def won(self, spot: Spot) -> bool:
        """Whether the side that is not the opponent wins."""
        mover, waiter, levels, trick = spot
        wins = bool(waiter & SIZE) and (
            self._wins(*spot) if trick else self._leader_wins(mover, waiter, levels)
        )
        return wins != bool(mover & OPPONENT)

    def _leader_wins(self, leader: int, follower: int, levels: int) -> bool:
        if leader & SIZE <= ONE_CARD:
            return True
        a = leader & 7 | follower << 3 & 56
        b = leader >> 4 & 7 | follower >> 1 & 56
        c = leader >> 8 & 7 | follower >> 5 & 56
        d = leader >> 12 & 7 | follower >> 9 & 56
        # The elements are alike, and the level of one that nobody holds cannot matter.
        a, b, c, d = sorted(
            (
                a and a << 4 | levels & 15,
                b and b << 4 | levels >> 4 & 15,
                c and c << 4 | levels >> 8 & 15,
                d and d << 4 | levels >> 12,
            )
        )
        key = (a << 20 | b << 10 | c) << 14 | d << 4 | leader >> 18 & 12 | follower >> 20 & 3
        wins = self.known.get(key)
        if wins is None:
            wins = self.known[key] = self._wins(leader, follower, levels, 0)
        return wins

    def _wins(self, mover: int, waiter: int, levels: int, trick: int) -> bool:
        moves = claims(mover, waiter, levels, trick)
        for then, _, _ in moves:
            if not then & SIZE:
                return True
        # Within a trick: without Support first, and then the most cards. At the lead: lowest first.
        moves.sort(key=None if trick else _trick_of)
        if trick:
            moves.append((mover, levels, 0))
        if (mover & SIZE) + (waiter & SIZE) >= ORDERED_FROM and len(moves) > 1:
            moves.sort(key=lambda move: self._promise(waiter, *move), reverse=True)
        for then, lifted, claimed in moves:
            if not claimed:
                wins = not self._leader_wins(waiter, then, lifted)
            elif claimed & ALL_CLAIMED == ALL_CLAIMED:
                wins = self._leader_wins(then, waiter, lifted)
            else:
                wins = not self._wins(waiter, then, lifted, claimed)
            if wins:
                return True
        return False

    def _promise(self, waiter: int, then: int, levels: int, claimed: int) -> int:
        """Favours shedding cards, as that leaves less to prove."""
        if claimed & ALL_CLAIMED == ALL_CLAIMED:
            score = self.lookahead.score(then, waiter, levels, 0, 0)
        else:
            score = -self.lookahead.score(waiter, then, levels, claimed, 0)
        return score - (then & SIZE) // ONE_CARD * ONE


def _trick_of(move: tuple[int, int, int]) -> int:
    return move[2]
