from functools import partial

import pytest

from boardgames.lobby import listing, rematches, tables
from boardgames.matches import finishing, starting
from boardgames.matches.models import Match, Status
from boardgames.web.refusals import Outdated
from tests.playing import at_once, client_of, fresh, move, open_table, player, start

pytestmark = pytest.mark.django_db


def test_a_table_opens_with_no_field_at_all():
    response = client_of("north").post("/games/soluna/tables/")
    match = Match.objects.get()
    assert response.url == match.get_absolute_url()
    assert (match.seat_count, match.listed, match.options["rounds_to_win"]) == (2, True, 4)


def test_fields_are_taken_as_people_type_them():
    fields = {"rounds_to_win": " 2 ", "next_round": "Loser-Chooses", "visibility": "LINK"}
    client_of("north").post("/games/soluna/tables/", fields)
    match = Match.objects.get()
    assert match.options == {"rounds_to_win": 2, "next_round": "loser-chooses"}
    assert not match.listed


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"seats": "3"}, "Players: Choose one of: 2."), ({"rounds_to_win": "\0"}, "1, 2, 3, 4")],
)
def test_a_wrong_field_is_named(fields, reason):
    response = client_of("north").post("/games/soluna/tables/", fields)
    assert response.status_code == 422
    assert reason in response.text
    assert not Match.objects.exists()


def test_a_player_waits_at_a_limited_number_of_tables():
    for _ in range(starting.MAX_OPEN_TABLES):
        open_table()
    assert client_of("north").post("/games/soluna/tables/").status_code == 429


def test_the_lobby_lists_public_tables_of_other_people():
    public, private = open_table(), open_table(listed=False)
    page = client_of("south").get("/").text
    assert f"join-{public.code}" in page
    assert private.code not in page
    assert f"join-{public.code}" not in client_of("north").get("/").text


def test_own_matches_that_await_the_player_come_first():
    matches = [start() for _ in range(3)]
    for match, wanted in zip(matches, (1, 0, 1), strict=True):
        if match.to_move != [wanted]:
            move(match)
    rows = listing.own_matches(player("north").pk)
    assert rows[0].match == matches[1]
    assert [row.awaits_me for row in rows] == [True, False, False]


def test_a_seat_that_was_left_is_taken_again_and_the_last_starts_the_match():
    match = open_table("teatime", seats=3)
    for name, action in [("south", "join"), ("south", "join"), ("south", "leave")]:
        assert client_of(name).post(f"/matches/{match.code}/{action}/").status_code == 302
    for name in ("east", "west"):
        assert fresh(match).status == Status.WAITING
        client_of(name).post(f"/matches/{match.code}/join/")
    assert [seat.name for seat in fresh(match).seated] == ["north", "east", "west"]
    assert client_of("north").post(f"/matches/{match.code}/leave/").status_code == 409


def test_the_host_cancels_by_leaving():
    match = open_table()
    client_of("north").post(f"/matches/{match.code}/leave/")
    response = client_of("south").post(f"/matches/{match.code}/join/")
    assert response.status_code == 409
    assert "was cancelled" in response.text
    assert listing.own_matches(player("north").pk) == []


@pytest.mark.django_db(transaction=True)
def test_of_two_who_race_for_the_last_seat_one_gets_it_and_the_other_is_told():
    match = open_table()
    outcomes = at_once(*(partial(tables.join, match.code, player(n)) for n in ("east", "west")))
    [refusal] = [outcome for outcome in outcomes if isinstance(outcome, Outdated)]
    assert "took the last seat" in refusal.message
    assert (match.seats.count(), match.events.count()) == (2, 1)


@pytest.mark.django_db(transaction=True)
def test_there_is_one_rematch_when_both_ask_at_once():
    match = start(options={"rounds_to_win": 2})
    finishing.resign(match.code, player("north"))
    first, second = at_once(*(partial(rematches.ask, match.code, s.user) for s in match.seated))
    assert first.code == second.code
    rematch = Match.objects.exclude(pk=match.pk).get()
    assert (rematch.status, rematch.options) == (Status.PLAYING, match.options)


def test_a_rematch_is_kept_for_the_same_players():
    match = start()
    assert client_of("north").post(f"/matches/{match.code}/rematch/").status_code == 409
    finishing.resign(match.code, player("north"))
    url = client_of("north").post(f"/matches/{match.code}/rematch/").url
    assert listing.open_tables() == []
    assert client_of("east").post(f"{url}join/").status_code == 403
    assert client_of("east").post(f"/matches/{match.code}/rematch/").status_code == 403
    assert "You are invited" in client_of("south").get("/").text
