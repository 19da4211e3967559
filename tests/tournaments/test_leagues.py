"""A turn-based round robin."""

from collections import Counter
from itertools import combinations

import pytest

from boardgames.matches import finishing
from tests.playing import move, player
from tests.tournaments.events import NAMES, Event, lose, match_at, work

pytestmark = pytest.mark.django_db


def league(players, **terms):
    return Event(players, format="round-robin", pace="3d", **terms).start()


def tables_of(event):
    return [table for one in event.json["rounds"] for table in one["tables"]]


def going(event):
    return [table for table in tables_of(event) if table["match"] and table["points"] is None]


def test_each_has_five_matches_going_and_the_next_starts_as_one_ends():
    event = league(7)
    while tables := going(event):
        load = Counter(name for table in tables for name in table["players"])
        assert max(load.values()) <= 5
        for waiting in (table for table in tables_of(event) if not table["match"]):
            assert 5 in [load[name] for name in waiting["players"]]
        for table in tables[:6]:
            finishing.resign(table["match"], player(table["players"][0]))
        work()
    assert event.json["status"] == "over"
    assert sum(event.points.values()) == 21


def test_a_latecomer_gets_a_table_with_everyone():
    event = league(3, boards="real")
    event.post("join", "west")
    met = Counter(frozenset(table["players"]) for table in tables_of(event))
    assert met == Counter(map(frozenset, combinations(NAMES[:4], 2)))
    assert [(len(one["tables"]), one["byes"]) for one in event.json["rounds"]] == [(2, [])] * 3


def test_the_tables_of_one_who_is_away_wait_for_them_only_while_others_play():
    event = league(8)
    event.post("withdraw", "north")
    own = [table for table in tables_of(event) if "north" in table["players"]]
    assert [table["points"] for table in own] == [None] * 7
    while tables := going(event):
        for table in tables:
            finishing.stop(table["match"])
        work()
    assert (event.json["status"], event.points["north"]) == ("over", 0)
    assert sum(event.points.values()) == 2


@pytest.fixture
def closing(time):
    """The second seat took an hour over a move, and the first has stalled ever since."""
    event = league(2, closes="2030-03-31T12:00")
    (table,) = event.tables
    match = move(match_at(table))
    time.passes(hours=1)
    move(match)
    time.passes(hours=46)
    work()
    assert event.json["status"] == "playing"
    return event


def test_at_the_closing_date_a_table_goes_to_whoever_has_used_less_time(closing, time):
    time.passes(hours=1)
    work()
    assert (closing.json["status"], closing.tables[0]["points"]) == ("over", [0, 1])


def test_a_match_that_the_closing_date_decided_goes_on_and_counts_no_more(closing, time):
    time.passes(hours=1)
    work()
    (table,) = closing.tables
    lose(table, table["players"][1])
    assert closing.tables[0]["points"] == [0, 1]


def test_the_organiser_can_rule_otherwise_after_the_closing_date(closing, time):
    time.passes(hours=1)
    work()
    closing.post("result", round=1, table=1, places="1,1")
    assert set(closing.ranks.values()) == {1}


def test_the_closing_date_can_be_put_off(closing, time):
    closing.post("edit", closes="2030-04-05T12:00")
    time.passes(hours=2)
    work()
    assert closing.json["status"] == "playing"


def test_the_page_says_beforehand_what_the_closing_date_does(closing, client):
    assert "used less time" in client.get(closing.url).text


def test_one_that_is_past_its_closing_date_does_not_start(time):
    event = Event(2, format="round-robin", pace="3d", closes="2030-03-31T12:00")
    time.passes(days=3)
    assert event.refused("start", 409) == "closing_date_passed"
    event.post("edit", closes="2030-05-01T12:00")
    assert event.start().json["status"] == "playing"


def test_one_that_finds_its_second_player_after_its_closing_date_is_cancelled(time):
    dates = {"starts": "2030-03-31T10:00", "closes": "2030-03-31T12:00"}
    event = Event(1, format="round-robin", pace="3d", **dates)
    time.passes(hours=50)
    event.post("join", "south")
    assert event.json["status"] == "cancelled"
