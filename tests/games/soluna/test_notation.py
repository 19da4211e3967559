import pytest

from games.contract import Unreadable
from games.soluna.notation import read_deal, read_move, write_deal, write_move


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [("a>d", "a>d"), (" L > A\r\n", "l>a"), ("Start", "start"), ("\tDEFER ", "defer")],
)
def test_a_move_is_read_in_any_case_and_spacing(typed, canonical):
    assert write_move(read_move(typed)) == canonical


@pytest.mark.parametrize("typed", ["", "a", "a>", "a>m", "a<d", "ab>c", "a>b>c", "1>2", "pass"])
def test_other_text_is_not_a_move(typed):
    with pytest.raises(Unreadable):
        read_move(typed)


def test_a_throw_is_read_in_any_case_and_spacing():
    assert write_deal(read_deal(" sss MMM ttt cCc\n")) == "SSSMMMTTTCCC"


@pytest.mark.parametrize(
    "typed", ["", "SSSMMMTTTCC", "SSSMMMTTTCCCC", "SSSMMMTTTCCX", "ßSMMMTTTCCC"]
)
def test_other_text_is_not_a_throw(typed):
    with pytest.raises(Unreadable):
        read_deal(typed)
