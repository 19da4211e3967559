"""What each legal move is worth on what its player can know. Nothing here sees a hidden card."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from statistics import fmean

from games.yellowhouse.cards import SEATS, Element, Give, Move, Pass
from games.yellowhouse.engine.gifts import gift_chances
from games.yellowhouse.engine.lookahead import Lookahead
from games.yellowhouse.engine.network import chance, trained
from games.yellowhouse.engine.odds import Odds, odds_of, own_hand
from games.yellowhouse.engine.packed import OPPONENT, Spot, after, against, goes_out
from games.yellowhouse.engine.solver import OutOfNodes, Solver
from games.yellowhouse.state import View

SOLVABLE = 64
"""The largest product of the two hands' sizes at which a solve is likely to fit its budget."""
DEEPEST = 4
MATCH_BONUS = 0.35
"""What ending the match adds to winning a round, as a share of the round's own worth."""


@dataclass(frozen=True)
class Effort:
    hands: int
    """How many of the opponent's likeliest hands are looked at."""
    lookahead_nodes: int = 0
    """For looking beyond the trick in hand."""
    solver_nodes: int = 0


FULL_EFFORT = Effort(hands=35, lookahead_nodes=15_000, solver_nodes=100_000)


@dataclass(frozen=True)
class Prospect:
    chance: float
    """Of winning the round."""
    solved: bool = False
    match_chance: float = 0
    """Of going out on the card that wins the match, where only one element does."""
    guess: float = 0
    """The network's opinion. Of moves that solve alike, it picks one that is hard to answer."""

    @property
    def worth(self) -> float:
        return self.chance + MATCH_BONUS * self.match_chance

    @property
    def rank(self) -> tuple[float, float]:
        return round(self.worth, 9), self.guess


def prospects(view: View, moves: Sequence[Move], effort: Effort) -> dict[Move, Prospect]:
    if view.giving:
        gifts = [move for move in moves if isinstance(move, Give)]
        chances = gift_chances(view, gifts, effort.hands)
        return dict(zip(gifts, map(Prospect, chances), strict=True))
    odds, table = odds_of(view), view.table
    spots = {move: after(table, own_hand(view), odds.unseen, move) for move in moves}
    first, second = map(table.hand_size, SEATS)
    if effort.solver_nodes and first * second <= SOLVABLE:
        with suppress(OutOfNodes):
            return _solved(spots, odds, table.scored[table.turn], effort)
    guesses = _guesses(spots, odds, effort.hands, effort.lookahead_nodes)
    return {move: Prospect(guess) for move, guess in guesses.items()}


def _solved(
    spots: dict[Move, Spot], odds: Odds, scored: Sequence[Element], effort: Effort
) -> dict[Move, Prospect]:
    def solve(last_cards: Iterable[Element], nodes: int) -> tuple[dict[Move, float], int]:
        solver = Solver(odds.stocks, nodes, last_cards)
        chances = {
            move: float(not isinstance(move, Give | Pass) and move.element in last_cards)
            if goes_out(spot)
            else odds.chance_of(solver.won(spot))
            for move, spot in spots.items()
        }
        return chances, solver.nodes

    chances, nodes_left = solve(Element, effort.solver_nodes)
    match_chances = dict.fromkeys(spots, 0.0)
    if len(scored) == 1 and any(chances.values()):
        with suppress(OutOfNodes):
            match_chances, _ = solve(scored, nodes_left)
    guesses = _guesses(spots, odds, effort.hands, nodes=0)
    return {
        move: Prospect(chances[move], True, match_chances[move], guesses[move]) for move in spots
    }


def _guesses(spots: dict[Move, Spot], odds: Odds, hands: int, nodes: int) -> dict[Move, float]:
    """Looks to the trick's end in each hand, then deeper, likeliest first, while nodes last."""
    lookahead, stocks = Lookahead(trained()), odds.stocks[:hands]
    rows = {}
    for tricks, stock in product(range(DEEPEST + 1), stocks):
        if tricks and lookahead.nodes >= nodes:
            break
        rows[stock] = [
            chance(lookahead.score(*against(spot, stock), tricks) * _sign(spot))
            for spot in spots.values()
        ]
    weights = odds.chances[:hands]
    columns = zip(*rows.values(), strict=True)
    return {move: fmean(column, weights) for move, column in zip(spots, columns, strict=True)}


def _sign(spot: Spot) -> int:
    return -1 if spot[0] & OPPONENT else 1
