import pytest

from games.contract import Illegal
from games.yellowhouse.ui.wording import YellowHouseWording
from tests.games.stepping import play, step
from tests.games.yellowhouse.positions import NAMES, deal, opened

wording = YellowHouseWording()


def logged(position, move):
    return [wording.note(note, NAMES) for note in step(position, move).notes]


def test_the_log_names_the_gifts_only_when_both_are_chosen():
    assert logged(deal(), "give money money") == ["north has chosen a gift."]
    assert logged(play(deal(), "give money money"), "give money skill") == [
        "north gives two cards of money.",
        "south gives money and skill.",
    ]


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        ("pass", "south passes, so north leads."),
        (
            "strengthen inspiration",
            "south discards 1 card to lift inspiration to 4, and claims it.",
        ),
        (
            "strengthen inspiration support",
            "south uses Support to lift inspiration to 4, and claims it.",
        ),
    ],
)
def test_the_log_says_what_an_answer_cost(move, sentence):
    assert logged(opened("claim money"), move) == [sentence]


def test_a_refusal_gives_the_price_and_what_to_do_instead():
    with pytest.raises(Illegal) as refused:
        opened("claim money", "strengthen skill")
    assert wording.refusal(refused.value) == (
        "Claiming skill at level 4 takes 4 cards, and you hold 2. Find a cheaper play, or pass."
    )
