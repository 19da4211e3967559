from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.accounts.models import Policy, User
from boardgames.lobby.models import Seek
from boardgames.matches import finishing, starting
from boardgames.matches.models import Match
from tests.lobby.test_pairing import pairs, seek, wait
from tests.playing import client_of, move, open_table, player, start

pytestmark = pytest.mark.django_db


def restrict(name, field):
    User.objects.filter(pk=player(name).pk).update(**{field: timezone.now() + timedelta(hours=1)})


def test_a_barred_player_starts_no_match_of_any_kind_and_is_told_until_when(time):
    over, own, theirs = start(), open_table(), open_table(host="south")
    finishing.resign(over.code, player("south"))
    restrict("north", "barred_until")
    north = client_of("north")
    for path, fields in [
        ("/games/soluna/tables/", {}),
        ("/games/soluna/tables/", {"bot": 1}),
        ("/games/soluna/tables/", {"opponent": "south"}),
        ("/games/soluna/pairing/", {"pace": "180+2"}),
        (f"/matches/{theirs.code}/join/", {}),
        (f"/matches/{own.code}/add-bot/", {"bot": 1}),
        (f"/matches/{over.code}/rematch/", {}),
        (f"/matches/{over.code}/try-again/", {"event": 1}),
    ]:
        answer = north.post(path, fields)
        assert answer.status_code == 403, path
        assert "until March 29, 2030, 1 p.m. UTC." in answer.text
    assert client_of("south").post(f"/matches/{over.code}/rematch/").status_code == 403
    assert Match.objects.count() == 3
    time.passes(hours=1)
    assert north.post(f"/matches/{theirs.code}/join/").status_code == 302


def test_an_unpaired_player_leaves_the_queue_and_cannot_enter_it_but_opens_tables(time):
    seeks = seek("north"), seek("south")
    restrict("north", "unpaired_until")
    wait(time, 1, *seeks)
    answer = client_of("north").post("/games/soluna/pairing/", {"pace": "180+2"})
    assert (answer.status_code, "barred from quick pairing until" in answer.text) == (403, True)
    assert (pairs(), Seek.objects.get().user) == ([], player("south"))
    assert client_of("north").post("/games/soluna/tables/").status_code == 302


def test_a_game_that_is_off_is_not_listed_and_starts_nothing_but_play_goes_on():
    playing, waiting = start(listed=False), open_table()
    Policy(games_off=["soluna"]).save()
    east = client_of("east")
    for path in ("/", "/players/north/challenge/"):
        assert "Soluna" not in east.get(path).text
        assert "Tea Time" in east.get(path).text
    for path in ("games/soluna/tables", "games/soluna/pairing", f"matches/{waiting.code}/join"):
        answer = east.post(f"/{path}/", {"pace": "180+2"})
        assert (answer.status_code, "Soluna is switched off" in answer.text) == (403, True)
    assert move(playing).event_count > playing.event_count


def test_one_player_opens_only_so_many_tables_in_an_hour(time):
    host = player("north")
    Match.objects.bulk_create(
        Match(slug="soluna", host=host, seat_count=2, status="cancelled")
        for _ in range(starting.MAX_OPENED_AN_HOUR - 1)
    )
    north = client_of(host)
    assert [north.post("/games/soluna/tables/").status_code for _ in range(2)] == [302, 429]
    time.passes(hours=1)
    assert north.post("/games/soluna/tables/").status_code == 302
