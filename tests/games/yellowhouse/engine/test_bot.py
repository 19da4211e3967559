from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.minds import LEVELS
from games.yellowhouse.cards import Claim, Element, Pass, other
from games.yellowhouse.engine.bot import YellowHouseMind
from games.yellowhouse.engine.odds import odds_of
from games.yellowhouse.engine.prospects import FULL_EFFORT, prospects
from tests.games.stepping import play
from tests.games.yellowhouse.positions import deal, rounds_won_with
from tests.games.yellowhouse.rounds import RULES, endings, facing, random_match, seen_by

MIND = YellowHouseMind()


def choice(state, seat, level, seed=0, mind=MIND):
    return mind.choose(seen_by(state, seat), RULES.legal_moves(state, seat), level, Random(seed))


def twins(state, seat):
    """States that the seat cannot tell apart."""
    hands = odds_of(seen_by(state, seat)).hands
    return [facing(state, seat, hand) for hand in (hands[0], hands[len(hands) // 2], hands[-1])]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_legal_moves(level):
    for state, seat in islice(random_match(level), 0, None, 6 if level == 4 else 1):
        assert choice(state, seat, level) in RULES.legal_moves(state, seat)


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_depends_on_neither_the_hidden_hand_nor_earlier_thinking(level):
    for state, seat in [next(random_match(3)), next(endings(3, 20)), *endings(3, 11)]:
        first = choice(state, seat, level, mind=YellowHouseMind())
        if sum(map(sum, state.hands)) <= 11:
            MIND.judge(state, seat, first)
        assert {choice(twin, seat, level) for twin in twins(state, seat)} == {first}


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_goes_out_when_it_can(level):
    chances = 0
    for seed in range(6):
        for state, seat in random_match(seed):
            moves = RULES.legal_moves(state, seat)
            out = [move for move in moves if not RULES.apply_move(state, seat, move).table.in_round]
            if out and len(moves) > 1:
                chances += 1
                assert choice(state, seat, level, seed) in out
    assert chances


def test_the_beginner_varies_its_play_and_never_passes_when_it_can_claim():
    turns = [(state, seat) for state, seat in random_match(0) if state.table.trick]
    open_turns = [turn for turn in turns if len(RULES.legal_moves(*turn)) > 2]
    choices = [{choice(*turn, 1, seed) for seed in range(5)} for turn in open_turns]
    assert all(Pass() not in made for made in choices)
    assert any(len(made) > 1 for made in choices)


@pytest.mark.parametrize(
    ("scored", "spare"), [(Element.MONEY, Element.SKILL), (Element.SKILL, Element.MONEY)]
)
def test_level_four_keeps_for_last_the_card_that_wins_the_match(scored, spare):
    position = deal(rounds_won_with(scored.word), "MMMIIIPPPSSS/MMMIIIPPPSSS")
    position = play(position, "give money skill", "give money skill")
    for word in ["inspiration", "passion"] * 3 + ["money", "skill"] * 2:
        position = play(position, f"claim {word}", "pass")
    # At the top level nothing can be answered, so either order wins the round.
    state = replace(position.state, table=replace(position.state.table, levels=(8, 1, 1, 8)))
    assert {choice(state, 0, 4, seed) for seed in range(5)} == {Claim(spare)}
    assert MIND.judge(state, 0, Claim(scored)).better is None


def test_blame_does_not_change_with_the_hidden_hand_though_the_result_does():
    blamed = unlucky = 0
    for seed in range(8):
        for state, seat in endings(seed, 10):
            for move in RULES.legal_moves(state, seat):
                verdicts = [MIND.judge(twin, seat, move) for twin in twins(state, seat)]
                (better,) = {verdict.better for verdict in verdicts}
                assert better != move
                blamed += better is not None
                unlucky += better is None and any(v.after < v.before for v in verdicts)
    assert blamed
    assert unlucky


def test_level_four_is_never_blamed():
    for state, seat in [next(random_match(5)), *endings(5, 13)]:
        assert MIND.judge(state, seat, choice(state, seat, 4)).better is None


def test_a_gift_is_estimated_without_the_opponents_hand_or_gift():
    state, seat = next(random_match(1))
    gift = RULES.legal_moves(state, seat)[0]
    verdict = MIND.judge(state, seat, gift)
    assert not verdict.exact
    assert not verdict.hindsight
    assert 0 < verdict.after <= verdict.before < 1
    for twin in twins(state, seat):
        theirs = RULES.legal_moves(twin, other(seat))[-1]
        assert MIND.judge(RULES.apply_move(twin, other(seat), theirs), seat, gift) == verdict


def test_a_solve_that_does_not_fit_falls_back_on_estimates():
    state, seat = next(endings(2, 14))
    view, moves = seen_by(state, seat), RULES.legal_moves(state, seat)
    assert all(each.solved for each in prospects(view, moves, FULL_EFFORT).values())
    starved = prospects(view, moves, replace(FULL_EFFORT, solver_nodes=1))
    assert list(starved) == moves
    assert not any(each.solved for each in starved.values())
