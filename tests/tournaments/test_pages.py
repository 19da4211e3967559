"""What a tournament's page and its big screen show to whom."""

from fractions import Fraction

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from boardgames.matches.scene import Scene
from boardgames.tournaments.pages import charts, small_boards, wording
from tests.playing import client_of, move, start
from tests.tournaments.events import Event, lose, match_at, work

pytestmark = pytest.mark.django_db
FROM_A_PAGE = {"HX-Request": "true", "HX-Current-URL": "http://testserver/"}


def advice(event, name=None):
    return (client_of(name) if name else Client()).get(event.url).context["advice"]


def by_name(count, **terms):
    event = Event(0, **terms)
    for number in range(count):
        event.post("entrants", name=f"Player {number}")
    return event


def test_each_player_is_told_what_to_do_as_a_round_goes_by():
    event = Event(5, rounds=2)
    assert advice(event, "north").headline == "You are in"
    event.start()
    first, second = event.tables
    (bye,) = event.json["rounds"][0]["byes"]
    winner, loser = first["players"]
    assert [table.match for table in advice(event, winner).tables] == [first["match"]]
    assert advice(event, bye).text == "It is worth 1 point."
    assert "from the next round" in advice(event).text
    lose(first, loser)
    work()
    assert advice(event, winner).text.startswith("Your points in round 1: 1.")
    lose(second, second["players"][0])
    work()
    assert advice(event, bye).headline.startswith("Next round: table")
    event.post("withdraw", loser)
    assert advice(event, loser).join == "I am back"


def test_nobody_is_offered_a_place_that_they_would_be_refused():
    rated, knockout = Event(rated="on"), Event(format="knockout").start()
    assert (advice(rated).join, advice(rated).needs_account) == ("", True)
    assert advice(knockout, "teal").join == ""
    rated.post("remove", entrant=rated.entrant("north").id)
    assert advice(rated, "north").join == ""


def test_a_knockouts_loser_is_told_that_they_are_out():
    event = Event(format="knockout").start()
    winner, loser = event.tables[0]["players"]
    event.settle()
    assert advice(event, loser).headline == "You are out"
    assert advice(event, winner).headline.startswith("Next round")


def test_only_the_organiser_has_controls():
    event = Event().start()
    assert f"{event.url}result/" in event.organiser.get(event.url).text
    assert f"{event.url}result/" not in client_of("north").get(event.url).text


def test_each_players_lines_add_up_to_their_points_and_tie_breaks():
    event = by_name(7, game="teatime", rounds=3)
    for places in ("1,2", "1,1", "2,1"):
        event.start().settle(places)
    view = event.view
    for row in view.standings:
        lines = charts.sums(row, view)
        assert [line.round for line in lines] == [1, 2, 3]
        for total in ("points", "buchholz", "sonneborn_berger"):
            assert sum(getattr(line, total) for line in lines) == getattr(row, total)
    assert "½ × " in Client().get(event.url).text


def test_a_round_robins_cross_table_gives_each_meeting_from_both_sides():
    event = by_name(3, format="round-robin")
    for _round in range(3):
        event.start().settle()
    grid = [cells for _line, _row, cells in Client().get(event.url).context["cross_table"].rows]
    assert all(grid[n][n].own for n in range(3))
    assert all(grid[a][b].points + grid[b][a].points == 1 for a in range(3) for b in range(a))


def test_a_bracket_puts_each_table_beside_those_that_feed_it():
    event = by_name(6, format="knockout").start()
    event.settle()
    first, second, final = Client().get(event.url).context["bracket"]
    through = [slot.bye or slot.table.seats[0].player for slot in first]
    met = [{seat.player for seat in slot.table.seats} for slot in second]
    assert met == [set(through[:2]), set(through[2:])]
    assert final == [charts.Slot()]


@pytest.mark.parametrize(
    ("value", "words"), [("0", "0"), ("1/2", "½"), ("7/3", "2⅓"), ("7/6", "1.17"), ("12", "12")]
)
def test_points_are_written_with_plain_fractions(value, words):
    assert wording.points(Fraction(value)) == words


def test_a_page_that_is_up_to_date_is_sent_nothing():
    event = Event()
    known = {"revision": event.row.revision}
    assert Client().get(event.url, known, headers=FROM_A_PAGE).status_code == 204
    event.start()
    answer = Client().get(event.url, known, headers=FROM_A_PAGE)
    assert 'id="round"' in answer.text
    assert "<html" not in answer.text


def test_an_answer_keeps_the_round_that_the_organiser_is_looking_at():
    event = by_name(4).start()
    event.settle()
    fields = {"round": 1, "table": 1, "places": "2,1"}
    assert f"{event.url}result/?round=1" in event.organiser.get(f"{event.url}?round=1").text
    answer = event.organiser.post(f"{event.url}result/?round=1", fields, headers=FROM_A_PAGE)
    assert answer.context["round"].number == 1


def test_a_player_far_down_a_long_list_still_sees_their_own_line():
    event = by_name(34)
    event.post("join", "north")
    event.start()
    line = [row.player.name for row in event.view.standings].index("north")
    elsewhere = client_of("north").get(event.url, {"standings": 2 if line < 32 else 1})
    assert elsewhere.context["own_standing"].player.name == "north"


@pytest.mark.parametrize("page", ["", "screen/"])
def test_more_players_cost_a_page_no_more_queries(page):
    counts = []
    for event in (Event(4).start(), Event(10).start()):
        with CaptureQueriesContext(connection) as queries:
            event.organiser.get(event.url + page)
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_the_big_screen_shows_no_hand_even_to_a_player_who_is_logged_in_at_it():
    event = Event(2, game="yellowhouse").start()
    north = client_of("north")
    assert "yh-hand" in north.get(match_at(event.tables[0]).get_absolute_url()).text
    shown = north.get(f"{event.url}screen/")
    assert "yh-house" in shown.text
    assert "yh-hand" not in shown.text
    assert shown.context["boards"] == Client().get(f"{event.url}screen/").context["boards"]


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_a_small_board_follows_its_match(slug):
    match = start(slug)
    before = small_boards.draw(Scene.of(match))
    assert small_boards.draw(Scene.of(move(match))) != before


@pytest.mark.parametrize(
    "terms", [{}, {"format": "knockout"}, {"format": "round-robin", "pace": "1d"}]
)
def test_names_stay_text_on_every_page_at_every_stage(terms):
    event = Event(2, name="<i>night", **terms)
    event.post("entrants", name="<i>rose")
    for step, fields in [("preview", {}), ("start", {}), ("end", {})]:
        event.post(step, **fields)
        for url in (event.url, f"{event.url}screen/"):
            text = event.organiser.get(url).text
            assert "&lt;i&gt;rose" in text
            assert "<i>rose" not in text
            assert "<i>night" not in text
