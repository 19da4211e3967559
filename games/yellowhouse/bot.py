"""The Yellow House's bots and its judge."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from games.minds import Mind, Verdict
from games.yellowhouse.cards import Give, Move, other
from games.yellowhouse.odds import odds_of
from games.yellowhouse.packed import OPPONENT, SIZE, after
from games.yellowhouse.rules import YellowHouse
from games.yellowhouse.solver import OutOfNodes, Solver
from games.yellowhouse.state import State, View, view_of

NODES = {1: 30, 2: 300, 3: 3_000, 4: 30_000}
CLEARLY_WORSE = 0.25


class YellowHouseMind(Mind[State, Move, View]):
    stake = "round"

    def choose(self, view: View, moves: Sequence[Move], level: int, random: Random) -> Move:
        chances = _chances(view, moves, NODES[level])
        return max(random.sample(moves, len(moves)), key=chances.__getitem__)

    def judge(self, state: State, seat: int, move: Move) -> Verdict[Move]:
        moves = YellowHouse().legal_moves(state, seat)
        view = view_of(state, seat, reveal=False)
        if isinstance(move, Give):
            return Verdict(False, 0.5, 0.5, (self.choose(view, moves, 4, Random(0)),))
        solver, hands = Solver(), (state.hands[seat], state.hands[other(seat)])
        winning = tuple(each for each in moves if solver.won(after(state.table, *hands, each)))
        better = None
        if winning and move not in winning:
            chances = _chances(view, moves, NODES[4])
            best = max(moves, key=chances.__getitem__)
            better = best if chances[best] - chances[move] >= CLEARLY_WORSE else None
        before, then = float(bool(winning)), float(move in winning)
        return Verdict(True, before, then, winning or tuple(moves), better, hindsight=True)


def _chances(view: View, moves: Sequence[Move], nodes: int) -> dict[Move, float]:
    hand = view.hands[view.viewer or 0]
    assert hand is not None
    if view.giving:
        gifts = [move for move in moves if isinstance(move, Give)]
        return {gift: -sum(hand[card] for card in gift.cards) for gift in gifts}
    odds = odds_of(view)
    spots = {move: after(view.table, hand, odds.unseen, move) for move in moves}
    solver, worlds = Solver(odds.stocks, nodes), (1 << len(odds.stocks)) - 1
    with suppress(OutOfNodes):
        return {move: odds.chance_of(solver.won(spot, worlds)) for move, spot in spots.items()}
    return {move: -(spot[bool(spot[0] & OPPONENT)] & SIZE) / SIZE for move, spot in spots.items()}
