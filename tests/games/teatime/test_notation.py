import pytest

from games.contract import Unreadable
from games.teatime.notation import read_deal, read_move, write_deal, write_move


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        (" B2 ", "b2"),
        ("c3-a1", "a1-c3"),
        ("a3-c1", "c1-a3"),
        ("C2 - a2", "a2-c2"),
        ("a1–a3", "a1-a3"),
    ],
)
def test_a_move_is_written_with_its_ends_in_reading_order(typed, canonical):
    assert write_move(read_move(typed)) == canonical


@pytest.mark.parametrize(
    "typed", ["", "b", "2b", "a0", "a1-", "a1 b1", "a1-b1-c1", "a1-a1", "a٣", "\u212a1", "a100"]
)
def test_anything_else_is_no_move(typed):
    with pytest.raises(Unreadable):
        read_move(typed)


def test_a_deal_keeps_its_letter_case_and_drops_spaces():
    assert write_deal(read_deal(" HcRq / p M h C/RqPm\n")) == "HcRq/pMhC/RqPm"


@pytest.mark.parametrize("typed", ["", "HcRq//RqPm", "HcRq/pAhC/RqPm", "Hc.q/pMhC/RqPm", "HcRq,pM"])
def test_a_deal_holds_only_rows_of_characters(typed):
    with pytest.raises(Unreadable):
        read_deal(typed)
