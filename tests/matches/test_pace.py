import pytest

from boardgames.matches.pace import BadPace, Pace, presets
from games.registry import all_games


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [("", "untimed"), (" Untimed", "untimed"), ("15+0", "15+0"), ("180 + 2", "180+2"),
     ("180 2", "180+2"), ("3D", "3d"), ("1 day", "1d")],
)  # fmt: skip
def test_a_pace_is_read_as_people_type_it(typed, canonical):
    assert str(Pace.read(typed)) == canonical


@pytest.mark.parametrize("typed", ["14+0", "3+2", "60+999", "0d", "15d", "fast", "180", "9" * 9999])
def test_a_pace_that_cannot_be_played_is_refused(typed):
    with pytest.raises(BadPace):
        Pace.read(typed)


def test_every_preset_reads_back():
    for game in all_games():
        assert [Pace.read(str(pace)) for pace in presets(game)] == presets(game)
