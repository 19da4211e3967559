from games.contract import Note
from games.teatime.ui.reasons import TeaTimeReasons


def test_a_card_that_is_taken_twice_is_named_once_and_last():
    note = Note("denies", 1, {"cards": "mCm", "line": "a1-c1", "gain": 2})
    said = TeaTimeReasons().say(note, ["Ann", "Bob"], 0)
    assert "taking Cheshire Cat and 2 \N{MULTIPLICATION SIGN} mirrored March Hare (a1-c1)" in said
