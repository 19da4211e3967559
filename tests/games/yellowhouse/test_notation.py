import pytest

from games.contract import Unreadable
from games.yellowhouse.notation import read_deal, read_move, write_deal, write_move


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("Give  SKILL money", "give money skill"),
        (" claim Passion ", "claim passion"),
        ("strengthen money SUPPORT", "strengthen money support"),
        ("PASS", "pass"),
    ],
)
def test_a_move_is_read_forgivingly_and_written_canonically(typed, canonical):
    assert write_move(read_move(typed)) == canonical


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("", "unreadable-move"),
        ("pass now", "unreadable-move"),
        ("give money", "gift-size"),
        ("claim gold", "unknown-element"),
        ("claim money support", "support-for-claim"),
    ],
)
def test_an_unreadable_move_names_its_fault(typed, code):
    with pytest.raises(Unreadable, match=code):
        read_move(typed)


def test_a_deal_is_written_in_the_order_of_the_elements():
    assert write_deal(read_deal("spim spim spim / ssppiiiimmmm")) == "MMMIIIPPPSSS/MMMMIIIIPPSS"


@pytest.mark.parametrize("typed", ["MMM", "M/I/P", "MX/IP"])
def test_a_deal_is_two_hands_of_known_letters(typed):
    with pytest.raises(Unreadable, match="unreadable-deal"):
        read_deal(typed)
