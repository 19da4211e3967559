"""The terms, and the organiser's other acts."""

import re
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from boardgames.accounts.models import Policy, User
from boardgames.audit.models import Entry
from boardgames.tournaments import ending, organising
from boardgames.tournaments.models import Tournament
from tests.playing import client_of, player
from tests.tournaments.events import Event, lose

pytestmark = pytest.mark.django_db


def make(by="host", **fields):
    return client_of(by).post("/tournaments/", {"name": "Cup", "game": "soluna"} | fields)


def in_paris():
    return User.objects.create_user("host", time_zone="Europe/Paris")


def test_a_name_and_a_game_are_enough():
    url = make().url
    made = Tournament.objects.get()
    assert url == f"/tournaments/{made.code}/"
    assert (made.format, made.pace_text, made.pause, made.seat_count) == ("swiss", "300+5", 60, 2)
    assert (made.listed, made.rated, made.starts_at, made.round_count) == (True, False, None, None)
    assert not made.entrants.exists()


def test_its_start_is_in_the_organisers_zone(time):
    make(in_paris(), starts="2030-04-02 19:30")
    assert Tournament.objects.get().starts_at == datetime(2030, 4, 2, 17, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("field", "fields"),
    [
        ("name", {"name": " "}),
        ("name", {"name": "x" * 81}),
        ("game", {"game": "chess"}),
        ("game", {"game": []}),
        ("format", {"format": "ladder"}),
        ("pace", {"pace": "untimed"}),
        ("pace", {"pace": "fast"}),
        ("rounds", {"rounds": 0}),
        ("pause", {"pause": -1}),
        ("starts", {"starts": "2020-01-01T10:00"}),
        ("starts", {"starts": "soon"}),
        ("starts", {"starts": "2030-03-31T02:30"}),  # The clocks skip it.
        ("starts", {"starts": "0001-01-01T00:00"}),
        ("starts", {"starts": "9999-12-31T23:59"}),
        ("seats", {"seats": 3}),
        ("seats", {"seats": 3, "game": "teatime", "format": "knockout"}),
        ("rated", {"rated": "on", "rounds_to_win": 1}),
        ("closes", {"closes": "2030-05-01T10:00"}),
        (
            "closes",
            {"format": "round-robin", "pace": "1d", "starts": "2030-06-01", "closes": "2030-05-01"},
        ),
    ],
    ids=str,
)
def test_bad_terms_get_a_message_beside_their_field(time, field, fields):
    response = make(in_paris(), **fields)
    assert (response.status_code, list(response.context["form"].errors)) == (422, [field])
    assert f'id="id_{field}_error"' in response.text
    assert not Tournament.objects.exists()


def test_the_rest_of_a_refused_form_is_kept():
    page = make(name="Spring cup", pace="240+3", pause=45, format="knockout", rounds=0).text
    checked = re.findall(r'name="(\w+)" value="([^"]*)"[^>]* checked', page)
    wanted = {"game": "soluna", "pace": "240+3", "pause": "45", "format": "knockout"}
    assert wanted.items() <= dict(checked).items()
    assert 'value="Spring cup"' in page


def test_a_guest_cannot_organise():
    assert make(User.objects.create_user("passer", is_guest=True)).status_code == 403


def test_organising_can_be_kept_for_staff():
    chief = User.objects.create_superuser("chief")
    settings = {"name": "Club", "registration": "open", "organisers": "staff"}
    client_of(chief).post("/administration/settings/", settings)
    assert make().status_code == 403
    assert make(User.objects.create_user("warden", is_moderator=True)).status_code == 302


def test_a_game_that_is_off_is_refused():
    Policy(games_off=["soluna"]).save()
    assert list(make().context["form"].errors) == ["game"]


def test_one_organiser_runs_only_so_many(monkeypatch):
    monkeypatch.setattr(organising, "MAX_UNFINISHED", 2)
    assert [make().status_code for _ in range(3)] == [302, 302, 429]


def test_a_mistake_in_the_name_or_terms_can_be_mended():
    event = Event(2, game=["teatime", "soluna"], visibility="link")
    event.post("edit", name="Club evening", pace="600+10")
    row = event.row
    assert (row.name, row.pace_text) == ("Club evening", "600+10")
    assert (row.slugs, row.listed, row.pause) == (["teatime", "soluna"], False, None)
    assert event.acts == ["host changed the terms: Name, Pace."]
    assert "terms of Club evening" in player("north").notifications.get().text


def test_saving_the_same_terms_is_no_act(time):
    event = Event(2, starts="2030-04-01T10:00:30")
    event.post("edit", name="Club night")
    assert event.acts == []


def test_once_it_has_started_the_rounds_and_the_pause_can_change_but_not_the_pace():
    event = Event(4, boards="real").start()
    event.settle()
    assert event.refused("edit", 409, pace="60+0") == "already_started"
    event.post("edit", rounds=3, pause=0)
    assert (len(event.json["rounds"]), event.view.round_count) == (2, 3)
    assert "rounds" in event.post("edit", status=422, rounds=1).context["form"].errors


def test_it_cannot_become_rated_while_guests_are_in_it():
    event = Event(1)
    event.post("join", client_of(User.objects.create_user("passer", is_guest=True)))
    assert "rated" in event.post("edit", status=422, rated="on").context["form"].errors
    assert not event.row.rated


def test_a_cancelled_one_takes_nobody_and_pairs_nothing():
    event = Event(4, pause=0).start()
    event.post("cancel")
    event.play_round()
    assert (event.json["status"], len(event.json["rounds"])) == ("cancelled", 1)
    assert event.refused("join", 409, "red") == "tournament_cancelled"


def test_one_that_a_moderator_cancels_leaves_the_list(client):
    event = Event(0)
    event.post("cancel", client_of(User.objects.create_user("warden", is_moderator=True)))
    assert event.url not in client.get("/tournaments/").text


def test_what_staff_do_in_anothers_tournament_is_in_their_log():
    event, admin = Event(0), client_of(User.objects.create_superuser("warden"))
    event.post("entrants", name="Old Tom")
    event.post("entrants", admin, name="Young Tom")
    event.post("cancel", admin)
    logged = Entry.objects.filter(subject="Club night", player=player("host")).order_by("pk")
    assert [entry.action for entry in logged] == ["tournament-act", "tournament-cancel"]


def test_one_that_is_ended_early_still_counts_its_matches_in_play():
    event = Event(2, rounds=3).start()
    event.post("end")
    assert event.json["status"] == "over"
    lose(event.tables[0], "north")
    assert player("south").entrants.get().place == 1
    assert player("north").entrants.get().place == 2


def test_running_it_again_keeps_the_hour_and_only_invites_its_players(time):
    in_paris()
    event = Event(2, starts="2030-03-29T19:00", pace="180+2", boards="real").start()
    url = event.post("again").url
    copy = event.row.copy
    assert copy.starts_at == datetime(2030, 4, 5, 17, tzinfo=UTC)  # Summer time has begun.
    assert (copy.name, copy.pace_text, copy.status) == ("Club night", "180+2", "open")
    assert [one.state for one in copy.entrants.all()] == ["invited"] * 2
    assert event.post("again").url == url == copy.get_absolute_url()


@pytest.mark.parametrize("act", [ending.end_early, organising.run_again])
def test_more_players_cost_an_end_or_a_copy_no_more_queries(act):
    counts = []
    for event in (Event(size, boards="real").start() for size in (2, 8)):
        with CaptureQueriesContext(connection) as queries:
            act(event.code, player("host"))
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_two_seats_can_be_swapped_before_a_round_and_not_after():
    event = Event(3)
    event.post("preview")
    draft = event.view.draft
    seated, bye = draft.tables[0].seats[0].player, draft.byes[0]
    event.post("swap", one=seated.id, other=bye.id)
    assert event.start().json["rounds"][0]["byes"] == [seated.name]
    assert event.tables[0]["players"][0] == bye.name
    assert event.acts == [f"host swapped two seats in round 1: {seated.name}, {bye.name}."]
    assert event.refused("swap", 409, one=seated.id, other=bye.id) == "no_draft"


def test_a_real_board_follows_the_one_with_no_device_through_a_swap():
    event = Event(3)
    event.post("entrants", name="Old Tom")
    event.post("preview")
    (online,) = (table for table in event.view.draft.tables if not table.real_board)
    event.post("swap", one=event.entrant("Old Tom").id, other=online.seats[0].player.id)
    real = [table["players"] for table in event.start().tables if not table["match"]]
    assert real == [["Old Tom", online.seats[1].player.name]]


def test_a_table_moves_to_a_real_board_only_before_its_match():
    event = Event(4)
    event.post("preview")
    event.post("board", round=1, table=2)
    assert [bool(table["match"]) for table in event.start().tables] == [True, False]
    assert event.refused("board", 409, round=1, table=1) == "already_started"
    assert event.acts == ["host moved table 2 of round 1 to a real board."]
