import pytest

from boardgames.matches import annulling
from boardgames.ratings.models import Rating
from tests.playing import client_of, player
from tests.tournaments.events import NAMES, Event, work

pytestmark = pytest.mark.django_db


def knockout(players, **terms):
    return Event(players, format="knockout", **terms)


def test_the_best_rated_get_the_byes_and_all_rank_by_the_round_that_they_reach():
    for number, name in enumerate(NAMES[:5]):
        Rating.objects.create(user=player(name), slug="soluna", points=1400 + number)
    event = knockout(5, boards="real").start()
    assert set(event.json["rounds"][0]["byes"]) == {"red", "west", "east"}
    event.settle()
    for _ in range(2):
        event.start().settle()
    assert event.json["status"] == "over"
    assert sorted(event.ranks.values()) == [1, 2, 3, 3, 5]


def test_a_tied_table_is_played_again_with_the_other_opening():
    event = knockout(2).start()
    (tied,) = event.tables
    event.post("result", round=1, table=1, places="1,1")
    (again,) = event.tables
    assert (again["players"], again["points"]) == (tied["players"][::-1], None)
    assert again["match"] not in (None, tied["match"])
    event.play_round()
    assert (event.json["status"], event.ranks) == ("over", {"south": 1, "north": 2})


def test_an_old_tab_cannot_speak_for_a_replay():
    event = knockout(2, boards="real").start()
    seen = {"round": 1, "table": 1, "table_id": event.view.rounds[0].tables[0].id}
    event.post("result", **seen, places="1,1")
    assert event.refused("result", 409, **seen, places="1,2") == "outdated"


def test_a_match_annulled_before_the_next_round_is_played_again():
    event = knockout(4).start()
    event.play_round()
    annulling.set_annulled(event.tables[0]["match"], True)
    work()
    assert [table["points"] for table in event.tables] == [None, [1, 0]]
    assert event.refused("start", 409) == "round_in_play"


def test_a_later_annulment_pairs_nothing_again():
    event = knockout(4, pause=0).start()
    first = event.tables[0]["match"]
    event.play_round()
    final = event.tables
    annulling.set_annulled(first, True)
    work()
    assert event.tables == final


def test_a_table_of_a_round_that_is_past_needs_a_winner():
    event = knockout(4, boards="real", pause=0).start()
    event.settle()
    assert event.refused("result", 422, round=1, table=1, places="1,1") == "winner_needed"


def test_a_finalist_who_has_left_gives_a_walkover():
    event = knockout(4, boards="real").start()
    gone, stays = (table["players"][0] for table in event.tables)
    event.settle()
    event.post("withdraw", gone)
    event.start()
    assert (event.json["status"], event.ranks[stays], event.ranks[gone]) == ("over", 1, 2)


def test_it_ends_when_nobody_comes(time):
    event = knockout(4, pause=0).start()
    time.passes_with_the_worker(100)
    work()
    assert event.json["status"] == "over"


def test_nobody_enters_once_it_has_started():
    event = knockout(2, boards="real").start()
    assert event.refused("join", 409, "east") == "already_started"


def test_a_swap_moves_both_players_in_the_bracket():
    event = knockout(8, boards="real")
    event.post("preview")
    event.post("swap", one=event.entrant("north").id, other=event.entrant("south").id)
    first = [table["players"][0] for table in event.start().tables]
    event.settle()
    assert [set(table["players"]) for table in event.start().tables] == [
        set(first[:2]),
        set(first[2:]),
    ]
    assert first[0] == "south"


def test_after_a_late_correction_only_those_still_playing_are_called_back():
    event = Event(4, format="knockout", boards="real", pause=0).start()
    through, out = event.tables[0]["players"]
    event.post("result", round=1, table=1, places="1,2")
    assert "Your tournament goes on" in client_of(through).get("/").text
    event.settle()
    event.post("result", round=1, table=1, places="2,1")
    assert "Your tournament goes on" not in client_of(out).get("/").text
