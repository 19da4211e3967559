"""Records that begin from a position."""

import json
from dataclasses import replace

import pytest

from games.position_text import write_position
from games.record import RecordRefused, read_record
from games.review import judge, moves_of
from tests.games.random_play import as_bytes, every_table, random_match

START = "S4M4T4-.----.---- p2 1-0 to2"
RECORD = {
    "format": 2,
    "game": "soluna",
    "players": ["north", "south"],
    "start": START,
    "events": [{"seat": 1, "move": "a>b"}],
}


def read(**changes):
    fields = {key: value for key, value in (RECORD | changes).items() if value is not ...}
    return read_record(json.dumps(fields).encode())


@every_table
def test_the_rest_of_a_match_is_a_record_that_ends_alike(game, seats):
    whole, steps = random_match(game, seats, 1)
    start = write_position(game, steps[6].position)
    rest = read_record(as_bytes(replace(whole, start_position=start, events=whole.events[7:])))
    assert (whole.to_json()["format"], "start" in whole.to_json()) == (1, False)
    assert (rest.to_json()["format"], rest.to_json()["start"]) == (2, start)
    assert write_position(game, rest.start()) == start
    assert write_position(game, rest.end()) == write_position(game, whole.end())


@pytest.mark.parametrize("first", [..., 0, 7, "nobody", None])
def test_first_is_ignored(first):
    assert read(first=first).start().to_move == (1,)


def test_it_is_written_in_canonical_form_with_the_positions_options():
    written = read(start=" s4m4t4--------- P2 1-0 TO 2", note="kept").to_json()
    assert written == RECORD | {
        "options": {"rounds_to_win": 2, "next_round": "loser-starts"},
        "first": 0,
        "note": "kept",
    }


def test_in_format_1_start_is_still_an_unknown_key():
    record = read(format=1, first=0, events=[], start="19:30")
    assert record.start().needs_deal
    assert (record.to_json()["format"], record.to_json()["start"]) == (1, "19:30")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"format": 3}, "has format 3"),
        ({"start": ...}, "lacks the key “start”"),
        ({"start": None}, "“start” must be a position"),
        ({"start": "S4M4T5---------"}, "add up to 13"),
        ({"players": ["a", "b", "c"]}, "has 2 players, but “players” has 3"),
        ({"options": {"rounds_to_win": 4}}, "“rounds_to_win” is 4 in “options”, but 2 in “start”"),
    ],
)
def test_a_faulty_start_is_refused_with_the_cause_and_no_event(changes, reason):
    with pytest.raises(RecordRefused) as refused:
        read(**changes)
    assert reason in refused.value.message
    assert refused.value.event is None


def test_a_review_judges_the_first_event_from_the_position():
    (judgement,) = (judge(*move) for move in moves_of(read()))
    assert (judgement.event, judgement.seat, judgement.before, judgement.after) == (1, 1, 1, 1)
