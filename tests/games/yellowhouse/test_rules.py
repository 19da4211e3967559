import pytest

from games.contract import Illegal
from games.position import Event
from tests.games.stepping import play
from tests.games.yellowhouse.positions import deal, opened, rounds_won_with, second_round


def refusal(position, move):
    with pytest.raises(Illegal) as refused:
        play(position, move)
    return refused.value.code


def test_gifts_change_hands_and_lift_tokens_only_once_both_are_chosen():
    half = play(deal(), "give passion passion")
    assert (half.state.hands, half.state.table) == (deal().state.hands, deal().state.table)
    both = play(half, "give money passion").state
    assert both.hands == ((4, 3, 2, 3), (3, 4, 3, 2))
    assert both.table.levels == (2, 1, 4, 1)


def test_gifts_may_come_in_either_order():
    south_first = deal().apply(Event(1, "give money inspiration")).position
    assert play(south_first, "give money inspiration").state == opened().state


def test_a_chosen_gift_is_hidden_from_all_but_its_giver():
    position = play(deal(), "give money skill")
    assert [bool(position.view(seat).gifts[0]) for seat in (0, 1, None)] == [True, False, False]


@pytest.mark.parametrize(
    ("moves", "move", "code"),
    [
        ((), "pass", "leader-must-claim"),
        ((), "strengthen skill", "leader-must-claim"),
        ((), "give money skill", "gifts-over"),
        (("claim money",), "claim money", "already-claimed"),
        (("claim money",), "claim inspiration", "not-higher"),
        (("claim skill",), "strengthen money", "already-higher"),
        (("claim money",), "strengthen skill", "too-few"),
        (("claim money",), "strengthen skill support", "too-few-with-support"),
    ],
)
def test_an_illegal_move_names_its_rule(moves, move, code):
    assert refusal(opened(*moves), move) == code


def test_no_card_is_played_before_the_gifts():
    assert refusal(deal(), "claim money") == "gift-due"


@pytest.mark.parametrize(("support", "held", "pool"), [("", 2, 5), (" support", 3, 4)])
def test_strengthening_costs_a_discard_a_step_or_a_support_card(support, held, pool):
    state = opened("claim money", f"strengthen inspiration{support}").state
    assert (state.table.levels[1], state.hands[1][1], state.table.support_left) == (4, held, pool)


def test_a_pass_gives_the_lead_to_the_last_claimer_and_tokens_keep_their_levels():
    position = opened("claim money", "strengthen inspiration", "pass")
    table = position.state.table
    assert (position.to_move, table.trick, table.levels) == ((1,), (), (3, 4, 1, 1))


def test_the_fourth_claim_ends_the_trick():
    position = opened("claim skill", "strengthen passion", "claim money", "strengthen inspiration")
    assert (position.to_move, position.state.table.trick) == ((1,), ())


def test_a_player_uses_at_most_three_support_cards_a_round():
    position = opened(
        *("claim money", "strengthen inspiration support", "pass"),
        *("claim skill", "claim inspiration", "strengthen money support", "pass"),
        *("claim passion", "claim money", "strengthen inspiration support", "pass"),
    )
    assert [position.state.table.support_used(seat) for seat in (0, 1)] == [0, 3]
    position = play(position, "claim passion", "claim inspiration")
    assert refusal(position, "strengthen skill support") == "support-limit"


def test_the_last_card_is_scored_and_stays_out_of_later_deals():
    position = rounds_won_with("money")
    assert (position.scores, position.needs_deal) == ((1, 0), True)
    with pytest.raises(Illegal, match="too-many"):
        deal(position)


def test_a_new_round_resets_the_tokens_and_its_winner_leads():
    table = second_round().state.table
    assert (table.round, table.levels, table.turn) == (2, (1, 1, 1, 1), 0)


@pytest.mark.parametrize(
    ("cards", "winners"),
    [(("money", "skill"), ()), (("skill", "skill"), (0,)), (("money", "skill", "passion"), (0,))],
)
def test_two_of_one_element_or_any_three_win(cards, winners):
    assert rounds_won_with(*cards).winners == winners
