"""Real boards, and the organiser's word on any table."""

import pytest
from django.test import Client

from boardgames.matches import calls
from boardgames.matches.models import Match
from boardgames.ratings.models import Rating
from tests.playing import player
from tests.tournaments.events import Event, lose, match_at

pytestmark = pytest.mark.django_db

FIRST = {"round": 1, "table": 1}


def headlines(name):
    return [call.headline for call in calls.of(player(name))]


@pytest.fixture
def real():
    """North opens against south, on a real board."""
    return Event(2, boards="real", rated="on", rounds=2).start()


def test_someone_entered_by_name_plays_on_a_real_board_beside_those_online():
    event = Event(3)
    event.post("entrants", name="  Aunt   Zoë ")
    event.start()
    assert event.table_of("Aunt Zoë")["match"] is None
    assert sum(bool(table["match"]) for table in event.tables) == 1


@pytest.mark.parametrize("name", ["old tom", "NORTH"])
def test_a_name_must_differ_from_the_others_in_the_event(name):
    event = Event(1)
    event.post("entrants", name="Old Tom")
    assert event.refused("entrants", 422, name=name) == "name_taken"


def test_the_name_of_an_account_enters_nobody_but_a_namesake():
    event = Event(0)
    event.post("entrants", name=player("north").username)
    assert not player("north").entrants.exists()
    event.post("join", "north")
    assert set(event.points) == {"north", "north (2)"}


def test_a_real_boards_result_counts_in_the_standings_and_never_in_ratings(real):
    real.post("result", **FIRST, places="2,1")
    assert real.points == {"north": 0, "south": 1}
    assert not Match.objects.exists()
    assert not Rating.objects.exists()


def test_one_player_enters_a_result_and_another_confirms_it(real):
    assert headlines("south") == ["Go to table 1"]
    for _ in range(2):
        real.post("report", "north", **FIRST, places="1,2")
    assert real.tables[0]["points"] is None
    assert headlines("south") == ["Confirm the result"]
    real.post("report", "south", **FIRST, places=["1", "2"])
    assert real.tables[0]["points"] == [1, 0]
    assert headlines("south") == ["Your tournament goes on"]


def test_a_player_who_disagrees_puts_their_own_result_to_the_other(real):
    real.post("report", "north", **FIRST, places="1,2")
    real.post("report", "south", **FIRST, places="2,1")
    assert real.tables[0]["points"] is None
    assert headlines("north") == ["Confirm the result"]


def test_players_cannot_overturn_a_result(real):
    real.post("result", **FIRST, places="1,2")
    assert real.refused("report", 409, "south", **FIRST, places="2,1") == "already_decided"


def test_only_its_own_players_speak_for_a_table(real):
    assert real.refused("report", 403, "east", **FIRST, places="1,2") == "no_seat"
    assert real.refused("result", 403, "north", **FIRST, places="1,2") == "not_organiser"


def test_players_cannot_enter_an_online_tables_result():
    event = Event(2).start()
    assert event.refused("report", 422, "north", **FIRST, places="1,2") == "not_a_real_board"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"places": "1"}, "bad_places"),
        ({"places": "1,2,3"}, "bad_places"),
        ({"places": "0,1"}, "bad_places"),
        ({"places": "2,2"}, "bad_places"),
        ({"places": "1,3"}, "bad_places"),
        ({"places": "first"}, "bad_field"),
        ({"places": ""}, "bad_field"),
        ({"table": 2}, "no_such_table"),
        ({"round": 0}, "bad_field"),
    ],
)
def test_a_result_that_fits_no_table_is_refused(real, fields, code):
    assert real.refused("result", 422, **FIRST | {"places": "1,2"} | fields) == code
    assert real.tables[0]["points"] is None


def test_a_tie_at_a_larger_table_counts_half():
    event = Event(3, game="teatime", seats=3, boards="real").start()
    event.post("result", **FIRST, places="1,1,3")
    assert event.tables[0]["points"] == [0.75, 0.75, 0]


def test_a_correction_changes_the_standings_and_no_match_rating_or_started_round():
    event = Event(4, rated="on").start()
    event.play_round()
    event.start()
    stored = list(Match.objects.values()), list(Rating.objects.values()), event.tables
    winner, loser = event.json["rounds"][0]["tables"][0]["players"]
    event.post("result", **FIRST, places="2,1")
    assert (event.points[winner], event.points[loser]) == (0, 1)
    assert (list(Match.objects.values()), list(Rating.objects.values()), event.tables) == stored
    assert event.acts == [
        f"host corrected the result of round 1, table 1: 1. {loser}, 2. {winner}."
    ]


def test_a_correction_in_a_pause_pairs_the_coming_round_anew():
    event = Event(4, boards="real").start()
    event.settle()
    event.post("result", **FIRST, places="2,1")
    points = event.points
    assert all(len({points[name] for name in t["players"]}) == 1 for t in event.start().tables)


def test_a_settled_table_keeps_its_result_when_its_match_ends_otherwise():
    event = Event(2).start()
    event.post("result", **FIRST, places="1,2")
    assert match_at(event.tables[0]).status == "playing"
    lose(event.tables[0], "north")
    assert event.points == {"north": 1, "south": 0}


def test_a_correction_after_the_end_moves_the_places():
    event = Event(2, boards="real").start()
    event.settle()
    event.post("result", **FIRST, places="2,1")
    assert player("south").entrants.get().place == 1


def test_the_organiser_can_leave_a_table_without_a_result(real):
    real.post("result", **FIRST, places="none")
    assert real.tables[0]["points"] == [0, 0]


def test_a_real_board_does_not_wait_for_one_who_was_removed(real):
    real.post("remove", entrant=real.entrant("north").id)
    assert real.tables[0]["points"] == [0, 1]


def test_the_standings_export_as_json_and_as_csv_that_holds_no_formula():
    event = Event(1)
    event.post("entrants", name="=1+1, Tom")
    event.start().settle("2,1")
    assert event.json == {
        "status": "over",
        "rounds": [
            {
                "tables": [{"match": None, "players": ["north", "=1+1, Tom"], "points": [0, 1]}],
                "byes": [],
            }
        ],
        "standings": [
            {"rank": 1, "player": "=1+1, Tom", "points": 1, "buchholz": 0, "sonneborn_berger": 0},
            {"rank": 2, "player": "north", "points": 0, "buchholz": 1, "sonneborn_berger": 0},
        ],
    }
    assert Client().get(f"{event.url}standings.csv").content.decode("utf-8-sig").splitlines() == [
        "rank,player,points,buchholz,sonneborn_berger,round_1_opponents,round_1_points",
        '1,"\'=1+1, Tom",1,0,0,north,1',
        '2,north,0,1,0,"\'=1+1, Tom",0',
    ]


def test_the_csv_marks_only_names_that_a_spreadsheet_would_misread():
    event = Event(0)
    for name in ("Mary", "Tom 2", "007", "True", "Mar-1"):
        event.post("entrants", name=name)
    lines = event.start().organiser.get(f"{event.url}standings.csv").text.splitlines()
    assert lines[1] == "1,'Mar-1,1,0,0,,1"
    assert [line.split(",")[1] for line in lines[2:]] == ["Mary", "Tom 2", "'007", "'True"]


def test_a_player_who_repeats_their_word_changes_nothing(real):
    real.post("report", "north", round=1, table=1, places="1,2")
    revision = real.row.revision
    real.post("report", "north", round=1, table=1, places="1,2")
    assert (real.row.revision, real.tables[0]["points"]) == (revision, None)


def test_each_tie_break_comes_with_the_parts_of_its_sum():
    event = Event(4, boards="real").start()
    event.settle()
    event.start().settle()
    points = event.points
    for row in event.view.standings:
        assert [part.buchholz for part in row.parts] == [
            points[part.opponents[0].name] for part in row.parts
        ]
        assert sum(part.buchholz for part in row.parts) == row.buchholz > 0
        assert sum(part.sonneborn_berger for part in row.parts) == row.sonneborn_berger
