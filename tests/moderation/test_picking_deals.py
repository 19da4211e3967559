"""Nobody can resign poor deals for free until a good one comes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.lobby import rematches, tables
from boardgames.matches import finishing
from boardgames.web.refusals import NotAllowed
from tests.playing import client_of, fresh, open_table, player, start


def resign_all(matches, time):
    for match in matches:
        time.passes(1)
        finishing.resign(match.code, player("north"))
    return player("north").unpaired_until - timezone.now()


def test_the_bar_covers_every_way_into_a_rated_match_and_no_casual_one(time):
    matches = [start(rated=True) for _ in range(3)]
    resign_all(matches, time)
    opened = client_of("north").post("/games/soluna/tables/", {"rated": "on"})
    assert (opened.status_code, "barred from rated matches until" in opened.text) == (403, True)
    with pytest.raises(NotAllowed, match="rated matches"):
        tables.join(open_table(host="south", rated=True).code, player("north"))
    with pytest.raises(NotAllowed, match="rated matches"):
        rematches.ask(matches[0].code, player("north"))
    assert start().status == "playing"
    time.passes(minutes=11)
    assert start(rated=True).rated


def test_the_bar_takes_its_player_from_the_rated_tables_at_which_they_wait(time):
    matches = [start(rated=True) for _ in range(3)]
    rated, casual = open_table(host="north", rated=True), open_table(host="north")
    resign_all(matches, time)
    assert (fresh(rated).status, fresh(casual).status) == ("cancelled", "waiting")


def test_the_bar_grows_when_more_are_resigned_during_it(time):
    matches = [start(rated=True) for _ in range(6)]
    assert resign_all(matches[:3], time) == timedelta(minutes=10)
    assert resign_all(matches[3:5], time) < timedelta(minutes=10)
    assert resign_all(matches[5:], time) == timedelta(minutes=30)
