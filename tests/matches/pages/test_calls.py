"""The call bar, as a page is first drawn and as a page with no socket asks for it."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.accounts.models import FOR_GOOD, User
from boardgames.lobby import rematches, seeking, tables
from boardgames.matches import clock, finishing
from boardgames.matches.pace import Pace
from boardgames.matches.pages import table_calls
from boardgames.matches.pages.call_bar import Bar
from boardgames.matches.scene import Scene
from boardgames.moderation import sanctioning
from games.registry import get_game
from tests.playing import HTMX, client_of, fresh, move, open_table, player, start

pytestmark = pytest.mark.usefixtures("time")

LIVE = Pace(180, 2)


def bar(name, path="/games/soluna/lesson/"):
    """Its address and its words."""
    found = re.search(r'<a class="call .*?href="(.*?)".*?>(.*?)</div>', page(name, path), re.DOTALL)
    return found and (found[1], " ".join(re.sub("<.*?>", " ", found[2]).split()))


def page(name, path):
    return client_of(name).get(path).text


def asked(name):
    return client_of(name).get("/calls/").json()


@pytest.mark.parametrize("path", ["/", "/puzzles/", "/games/teatime/rules/", "/no-such-page/"])
def test_any_page_says_that_its_player_waits(path):
    table = open_table(pace=LIVE)
    words = f"Waiting for players Soluna · {LIVE.label} View"
    assert bar("north", path) == (table.get_absolute_url(), " ".join(words.split()))
    assert bar("south", path) is None


def test_a_match_does_not_call_to_itself_but_another_does():
    live, slow = start(pace=LIVE), start(pace=Pace(days=3))
    assert bar("north", slow.get_absolute_url())[0] == live.get_absolute_url()
    assert bar("north", live.get_absolute_url()) is None


def test_a_slow_table_does_not_disturb_a_live_match():
    live = start(pace=LIVE)
    open_table(pace=Pace(days=3))
    assert bar("north")[1].endswith("+1 more in the lobby")
    assert bar("north", live.get_absolute_url()) is None


def test_only_the_player_whose_clock_runs_is_given_a_time(time):
    match = start(pace=LIVE)
    time.passes_with_the_worker(10)
    due = [asked(seat.user)["dueIn"] for seat in match.seated]
    assert due[1 - match.first] is None
    assert 0 < due[match.first] <= clock.FIRST_MOVE - 10


def test_a_turn_goes_before_a_wait_and_the_rest_are_counted():
    match = move(move(start(pace=LIVE)))
    mover, other = match.seated[match.first], match.seated[1 - match.first]
    open_table(host=mover.name, pace=LIVE)
    assert bar(mover.name)[1] == f"Your turn {other.name} · Soluna Play +1 more in the lobby"
    assert bar(other.name)[1] == f"Your match goes on {mover.name} · Soluna View"


def test_whoever_asked_for_a_rematch_is_called_from_the_review():
    match = start(pace=LIVE)
    finishing.resign(match.code, player("south"))
    review = f"{match.get_absolute_url()}replay/"
    assert bar("north", review) is None
    rematches.ask(match.code, player("north"))
    assert bar("north", review)[1].startswith("Waiting for the rematch")
    rematches.ask(match.code, player("south"))
    assert bar("north", review)[1].startswith("Your match has started")


def test_a_slow_match_calls_only_until_its_board_has_been_opened():
    match = start()
    assert bar("north")[1].startswith("Your match has started")
    page("north", match.get_absolute_url())
    assert bar("north") is None


def test_a_slow_table_calls_only_for_a_while(time):
    open_table()
    assert bar("north")
    time.passes(table_calls.FRESH.total_seconds() + 1)
    assert bar("north") is None


def test_a_place_in_the_queue_is_kept_by_every_page_but_its_own():
    place = seeking.enter(get_game("soluna"), player("north"), LIVE).get_absolute_url()
    assert bar("north")[1].startswith("Looking for an opponent")
    assert asked("north")["keep"] == [place]
    assert bar("north", place) is None


def test_a_call_counts_as_shown_only_once_a_page_says_so():
    match = start(pace=LIVE)
    for seen, shown in [("", False), (match.code, True)]:
        client_of("north").get("/calls/", {"seen": seen})
        assert [seat.shown for seat in fresh(match).seated] == [shown, False]


def test_a_cancelled_table_calls_nobody():
    tables.leave(open_table(pace=LIVE).code, player("north"))
    assert bar("north") is None


def test_a_move_changes_the_bar_without_a_query(django_assert_num_queries):
    match = move(start(pace=LIVE))
    scene, seat = Scene.of(match), match.seated[match.to_move[0]]
    with django_assert_num_queries(0):
        assert "call-turn" in Bar([table_calls.in_play(scene, seat.user_id)]).fields()["html"]


def test_a_visitor_has_no_calls_and_opens_no_socket_for_them(client):
    assert "calls" not in client.get("/games/soluna/rules/").text
    assert client.get("/calls/").json()["html"] == ""


def test_a_banned_player_whose_socket_is_down_learns_of_it():
    User.objects.filter(pk=player("north").pk).update(banned_until=FOR_GOOD)
    assert asked("north")["standing"] == "banned"


@pytest.mark.parametrize("headers", [HTMX, {"Accept": "application/json"}], ids=str)
def test_a_request_in_the_background_leaves_a_warning_unread(headers):
    place = seeking.enter(get_game("soluna"), player("north"), LIVE).get_absolute_url()
    warden = User.objects.create_user("warden", is_moderator=True)
    sanctioning.impose(warden, player("north"), "warn", "Rude words.")
    assert client_of("north").get(place, headers=headers, follow=True).redirect_chain == []
    assert "A decision about your account" in asked("north")["html"]


def test_a_page_is_told_when_a_mute_will_end_and_then_that_it_has(time):
    until = timezone.now() + timedelta(hours=1)
    User.objects.filter(pk=player("north").pk).update(muted_until=until)
    assert 3500 < asked("north")["lapsesIn"] <= 3600
    time.passes(hours=1, seconds=1)
    assert "Your mute has ended" in asked("north")["html"]
    time.passes(minutes=1)
    assert asked("north")["html"] == ""


@pytest.mark.parametrize("pace", [LIVE, Pace(days=3)], ids=str)
def test_a_forced_name_takes_nobody_off_a_live_board(pace):
    match = start(pace=pace)
    User.objects.filter(username="north").update(must_rename=True)
    answer = client_of("north").get(match.get_absolute_url(), follow=True)
    assert ('id="board"' in answer.text, "Your clock runs on" in answer.text) == (pace == LIVE,) * 2
    assert "Choose a new name" in answer.text


def test_the_page_for_a_new_name_calls_back_to_a_live_match():
    match = start(pace=LIVE)
    User.objects.filter(username="north").update(must_rename=True)
    assert bar("north", client_of("north").get("/").url)[0] == match.get_absolute_url()


def test_a_new_name_is_published_to_the_players_matches(django_capture_on_commit_callbacks):
    match, north = start(), player("north")
    for name, revisions in [("north", 0), ("boreal", 1)]:
        north.username = name
        with django_capture_on_commit_callbacks(execute=True):
            north.save()
        assert fresh(match).revision == match.revision + revisions
