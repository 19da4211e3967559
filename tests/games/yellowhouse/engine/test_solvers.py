from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.yellowhouse.cards import Element, Give, Pass, counted, other, spread
from games.yellowhouse.engine import training
from games.yellowhouse.engine.bot import YellowHouseMind
from games.yellowhouse.engine.exact import Exact
from games.yellowhouse.engine.lookahead import WON, Lookahead
from games.yellowhouse.engine.network import (
    STORED_STEP,
    UNITS,
    WEIGHTS,
    chance,
    features_of,
    trained,
)
from games.yellowhouse.engine.odds import minus, odds_of, plus
from games.yellowhouse.engine.packed import OPPONENT, after, against, claims, goes_out, spot_of
from games.yellowhouse.engine.solver import OutOfNodes, Solver
from tests.games.yellowhouse.positions import deal
from tests.games.yellowhouse.rounds import (
    RULES,
    endings,
    facing,
    plainly_winning,
    random_match,
    seen_by,
)


def test_verdicts_agree_with_a_plain_search_on_the_rules():
    mind, kinds = YellowHouseMind(), Counter()
    for seed in range(12):
        for state, seat in endings(seed, cards=9):
            moves, winning = RULES.legal_moves(state, seat), plainly_winning(state, seat)
            move = Random(seed).choice(moves)
            verdict = mind.judge(state, seat, move)
            assert verdict.exact
            assert verdict.hindsight
            assert (verdict.before, verdict.after) == (bool(winning), move in winning)
            assert list(verdict.best) == (winning or moves)
            kinds[verdict.before, verdict.after] += 1
    assert kinds.keys() == {(1, 1), (1, 0), (0, 0)}


@pytest.mark.parametrize("last_cards", [tuple(Element), (Element.PASSION,)])
def test_one_search_over_all_hands_agrees_with_a_plain_search_of_each(last_cards):
    split = 0
    for seed in range(5):
        for state, seat in endings(seed, cards=7):
            odds = odds_of(seen_by(state, seat))
            solver = Solver(odds.stocks, 10**6, last_cards)
            plain = [plainly_winning(facing(state, seat, h), seat, last_cards) for h in odds.hands]
            for move in RULES.legal_moves(state, seat):
                spot = after(state.table, state.hands[seat], odds.unseen, move)
                if not goes_out(spot):
                    worlds = sum((move in winning) << index for index, winning in enumerate(plain))
                    assert solver.won(spot) == worlds
                    split += 0 < worlds < solver.everywhere
    assert split


def test_the_three_searches_agree_on_longer_endings():
    known = {}
    for seed in range(4):
        for state, seat in endings(seed, cards=15):
            odds = odds_of(seen_by(state, seat))
            spot = spot_of(state.table, state.hands[seat], odds.unseen)
            stocks = odds.stocks[:3]
            worlds = Solver(stocks, 10**6).won(spot)
            for index, stock in enumerate(stocks):
                assert Exact(known).won(against(spot, stock)) == worlds >> index & 1
        for state, seat in endings(seed, cards=9):
            spot = spot_of(state.table, state.hands[seat], state.hands[other(seat)])
            score = Lookahead(trained()).score(*spot, tricks=9)
            assert score == (WON if Exact(known).won(spot) else -WON)


def test_a_solve_stops_at_its_budget():
    state, seat = next(endings(0, cards=22))
    odds = odds_of(seen_by(state, seat))
    solver = Solver(odds.stocks, 50)
    with pytest.raises(OutOfNodes):
        solver.won(spot_of(state.table, state.hands[seat], odds.unseen))
    assert len(solver.known) <= 50


def test_packed_moves_are_the_moves_of_the_rules():
    for seed in range(10):
        for state, seat in random_match(seed):
            if not all(state.gifts):
                continue
            hands = state.hands[seat], state.hands[other(seat)]
            sides = []
            for move in RULES.legal_moves(state, seat):
                spot = after(state.table, *hands, move)
                if move != Pass():
                    sides.append((spot[bool(spot[0] & OPPONENT)], spot[2]))
                then = RULES.apply_move(state, seat, move)
                assert goes_out(spot) != then.table.in_round
                if then.table.in_round:
                    turn = then.table.turn
                    real = spot_of(then.table, then.hands[turn], then.hands[other(turn)])
                    flip = OPPONENT * (turn != seat)
                    assert spot == (real[0] ^ flip, real[1] ^ flip, *real[2:])
            assert [claim[:2] for claim in claims(*spot_of(state.table, *hands))] == sides


def test_the_true_hand_is_always_among_the_possible_ones():
    for seed in range(10):
        for state, seat in random_match(seed):
            odds = odds_of(seen_by(state, seat))
            assert state.hands[other(seat)] in odds.hands
            assert len(odds.hands) <= 35
            assert {sum(hand) for hand in odds.hands} == {state.table.hand_size(other(seat))}
            assert sum(odds.chances) == pytest.approx(1)


def test_the_odds_are_those_of_counting_every_deal_that_fits_the_gifts():
    given, received = Give((Element.SKILL,) * 2), Give((Element.MONEY,) * 2)
    state = deal(hands="MMMIIIPPPSSS/MMMMIIIIPPSS").state
    state = RULES.apply_move(RULES.apply_move(state, 0, given), 1, received)
    dealt = map(counted, combinations(spread((4, 4, 4, 4)), 12))
    ways = Counter(plus(minus(hand, (2, 0, 0, 0)), (0, 0, 0, 2)) for hand in dealt if hand[0] >= 2)
    odds = odds_of(seen_by(state, 0))
    expected = {hand: count / ways.total() for hand, count in ways.items()}
    assert dict(zip(odds.hands, odds.chances, strict=True)) == pytest.approx(expected)


def test_the_lanes_add_up_as_a_plain_network_does():
    weights = [list(map(int, line.split())) for line in WEIGHTS.read_text().splitlines()]
    for seed in range(20):
        start = training.opening(Random(seed))
        rows = [weights[feature] for feature in features_of(*start)]
        units = [max(0, sum(column)) for column in zip(*rows, strict=True)]
        plain = sum(units[UNITS // 2 :]) - sum(units[: UNITS // 2])
        assert trained().score(*start) == plain * STORED_STEP


def test_training_teaches_a_network_who_is_winning():
    spots = [
        spot_of(state.table, state.hands[seat], state.hands[other(seat)])
        for seed in range(8)
        for state, seat in random_match(seed)
        if not state.table.trick and sum(map(sum, state.hands)) <= 10
    ]
    results = [Exact({}).won(spot) for spot in spots]

    def error(network):
        guesses = (chance(network.score(*spot[:3])) for spot in spots)
        return sum((guess - won) ** 2 for guess, won in zip(guesses, results, strict=True))

    untrained, brief = training.train(0, Random(0)), training.train(300, Random(0))
    assert 2 * error(trained()) < error(brief) < error(untrained)
