"""Each game's view, as programs get it."""

import re

import msgspec

from games.match_json import view_json
from games.position_text import read_position
from games.registry import get_game
from tests.games.random_play import every_table, random_matches
from tests.site import ROOT


def seen(position, viewer):
    return msgspec.json.decode(msgspec.json.encode(view_json(position, viewer)))


def elements(*counts):
    return dict(zip(["money", "inspiration", "passion", "skill"], counts, strict=True))


@every_table
def test_every_position_has_just_the_keys_that_the_manual_names(game, seats):
    manual = (ROOT / "docs/programmers/writing-a-bot.md").read_text("utf-8")
    section = manual.split(f"### {game.title}\n")[1].split("###")[0]
    documented = set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\| [^|]*", section, re.M))))
    for record, steps in random_matches(game, seats, 2):
        for position in [record.start(), *(step.position for step in steps)]:
            for viewer in (0, None):
                assert set(seen(position, viewer)) == documented


def test_soluna_gives_each_stack_by_its_place():
    position = read_position(get_game("soluna"), "S2M2M4C4.----.---- p1 1-1 to2")
    stacks = zip("abcd", "SMMC", (2, 2, 4, 4), strict=True)
    assert seen(position, 0) == {
        "round": 3,
        "rounds_to_win": 2,
        "loser_chooses": False,
        "choosing": False,
        "stacks": {place: {"symbol": symbol, "height": height} for place, symbol, height in stacks},
    }


def test_tea_time_gives_each_card_by_its_cell_and_side():
    text = "Hc-q.pM-C.RAPm held-R.hr p2 round1 deck-H8C8R7Q9P8M8"
    view = seen(read_position(get_game("teatime"), text), 1)
    cells = ["a1", "b1", "d1", "a2", "b2", "d2", "a3", "b3", "c3", "d3"]
    assert view["grid"] == dict(zip(cells, "HcqpMCRAPm", strict=True))
    assert view["collections"] == [{"R": 1}, {"h": 1, "r": 1}]
    assert view["to_come"] == {"H": 8, "C": 8, "R": 7, "Q": 9, "P": 8, "M": 8}
    assert (view["alice"], view["rows"], view["columns"], view["rounds"]) == (None, 3, 4, 5)


def test_the_yellow_house_gives_a_seat_its_own_hand_alone():
    text = "M2I3P3S2.M3I2P3S3 p2 levels2222 trick-M played-MS.I gave-MI.PS"
    position = read_position(get_game("yellowhouse"), text)
    view = seen(position, 1)
    assert view["hands"] == [None, elements(3, 2, 3, 3)]
    assert view["hand_sizes"] == [10, 11]
    assert view["trick"] == [{"seat": 0, "element": "money", "level": 2}]
    assert view["played"] == [elements(1, 0, 0, 1), elements(0, 1, 0, 0)]
    assert view["gifts"] == [["money", "inspiration"], ["passion", "skill"]]
    assert seen(position, None)["hands"] == [None, None]
