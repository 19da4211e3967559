import re
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.analysis import due, looks
from boardgames.analysis.models import Look
from boardgames.matches import finishing
from boardgames.matches.models import Match, Origin
from boardgames.matches.pace import Pace
from boardgames.matches.storage.snapshots import position_of
from boardgames.privacy import merging, sections
from games.position import Event, Position
from games.position_text import write_position
from tests.analysis.pages import board
from tests.moderation.desk import case_path
from tests.playing import client_of, move, open_table, player, start

pytestmark = pytest.mark.django_db

LIVE, SLOW = Pace(180, 2), Pace(days=3)
MINE, THEIRS, GUESS = "M3I3P3S3", "M4I4P2S2", "M2I2P4S4"


def written(match):
    return write_position(match.game, position_of(match))


def analyse(name, match, position=None, **query):
    answer = board(client_of(name), match.slug, position=position or written(match), **query)
    assert answer.status_code == 200
    looks.compare_waiting()


def mover(match):
    return match.seated[match.to_move[0]].name


def shown_to_moderators(name):
    warden = User.objects.get_or_create(username="warden", is_moderator=True)[0]
    return re.findall(r"\d+ positions? analysed[^<]*", client_of(warden).get(case_path(name)).text)


def dealt_house():
    deal = Event(None, "MMMIIIPPPSSS/MMMMIIIIPPSS")
    with patch.object(Position, "draw_deal", return_value=deal):
        return start("yellowhouse", pace=SLOW)


@pytest.mark.parametrize(
    ("terms", "origin", "status"),
    [
        ({"rated": True, "pace": LIVE}, Origin.TABLE, 403),
        ({"pace": LIVE}, Origin.TOURNAMENT, 403),
        ({"pace": LIVE}, Origin.TABLE, 200),
        ({"rated": True, "pace": SLOW}, Origin.TOURNAMENT, 200),
    ],
)
def test_a_serious_live_match_closes_its_games_board_to_its_players(terms, origin, status):
    match = start(**terms)
    Match.objects.update(origin=origin)
    for path in ("", "marks/", "?position=nonsense"):
        answer = client_of("south").get(f"/games/soluna/analysis/{path}")
        assert (answer.status_code == 403) == (status == 403)
        assert ("Back to your match" in answer.text) == (status == 403)
    assert board(client_of("east")).status_code == 200
    assert board(client_of("south"), "teatime").status_code == 200
    finishing.resign(match.code, player("north"))
    assert board(client_of("south")).status_code == 200


def test_a_table_that_waits_closes_nothing():
    open_table(rated=True, pace=LIVE)
    assert board(client_of("north")).status_code == 200


@pytest.mark.parametrize("slug", ["soluna", "teatime", "yellowhouse"])
def test_no_page_of_a_match_in_play_links_to_the_board(slug):
    match = move(move(start(slug)))
    for name in ("north", "east"):
        assert "/analysis/" not in client_of(name).get(match.get_absolute_url()).text


def test_a_right_guess_at_a_hand_gets_the_same_bytes_by_the_same_queries():
    def ask():
        with CaptureQueriesContext(connection) as queries:
            answer = board(north, "yellowhouse", position=f"{MINE}.{THEIRS} p1")
        return answer.text, len(queries)

    north = client_of("north")
    ask()
    before = ask()
    dealt_house()
    assert ask() == before


def test_moderators_see_how_often_and_whether_on_their_move():
    first = start(pace=SLOW)
    second = move(first)
    name, other = mover(second), mover(first)
    for match in (first, second, second):
        analyse(name, match)
    analyse(other, second)
    assert shown_to_moderators(name) == ["2 positions analysed, 1 on their move."]
    assert shown_to_moderators(other) == ["1 position analysed, 0 on their move."]


def test_a_position_counts_when_reached_by_moves_and_whatever_its_score():
    first = start(pace=SLOW)
    move(first, "a>b")
    analyse("north", first, written(first).replace("0-0", "1-2"), move="a>b", marks="off")
    assert list(Look.objects.values_list("event", flat=True)) == [2]


def test_other_positions_people_and_times_leave_no_row():
    match = start(pace=SLOW)
    analyse("east", match)
    board(client_of("north"), position=written(match), move="a>b")
    match = move(match, "a>b")  # Only after it was analysed.
    looks.compare_waiting()
    finishing.resign(match.code, player("south"))
    analyse("north", match)
    analyse("north", start(names=("north",), seats=2, bots=(1,)))
    assert not Look.objects.exists()


def test_resigning_at_once_hides_nothing():
    match = move(move(start(pace=SLOW)))
    board(client_of("north"), position=written(match))
    finishing.resign(match.code, player("north"))
    looks.compare_waiting()
    assert Look.objects.count() == 1


@pytest.mark.parametrize("hands", [f"{MINE}.{THEIRS}", f"{MINE}.{GUESS}", f"{GUESS}.{MINE}"])
def test_what_rests_on_their_own_hand_shows_only_after_the_match(hands):
    match = dealt_house()
    analyse("north", match, f"{hands} p1")
    assert not shown_to_moderators("north")
    finishing.resign(match.code, player("south"))
    assert shown_to_moderators("north") == ["1 position analysed, 1 on their move."]


def test_holding_the_opponents_hand_by_chance_leaves_no_row_to_learn_it_from():
    analyse("north", dealt_house(), f"{THEIRS}.{GUESS} p1")
    assert not Look.objects.exists()


def test_once_the_table_tells_it_shows_at_once():
    match = dealt_house()
    while sum(map(sum, position_of(match).state.hands)) > 18:
        match = move(match)
    analyse("north", match)
    assert shown_to_moderators("north")


def test_a_guests_looks_go_to_their_account_and_into_its_download():
    User.objects.create_user("north", is_guest=True)
    match = start(pace=SLOW)
    analyse("north", match)
    merging.merge(player("north"), account := player("east"))
    rows = sections.SECTIONS["own_matches_analysed"].rows(account)
    assert [row.match for row in rows] == [match]


def test_looks_are_kept_for_as_long_as_the_privacy_page_says(client):
    analyse("north", start(pace=SLOW))
    days = re.search(r"own unfinished match</td><td>\s*(\d+)", client.get("/privacy/").text)[1]
    for later, left in ((-1, 1), (1, 0)):
        due.forget_looks(timezone.now() + timedelta(days=int(days) + later))
        assert Look.objects.count() == left
