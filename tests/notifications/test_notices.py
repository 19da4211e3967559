import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from boardgames.accounts import guests
from boardgames.lobby import tables
from boardgames.matches import annulling, finishing, playing, timing
from boardgames.matches.pace import Pace
from boardgames.matches.scene import version_of
from boardgames.notifications import due, kinds, reading
from boardgames.notifications.models import Notification, Sweep
from boardgames.notifications.notifying import notify
from boardgames.notifications.push import devices
from tests.notifications.telling import A_DAY, challenge, mover, unread, visit, work
from tests.playing import client_of, fresh, legal_moves, move, player, start

pytestmark = pytest.mark.usefixtures("time")


@pytest.mark.parametrize("pace", [Pace(), A_DAY, Pace(days=14)], ids=str)
def test_a_turn_is_told_once_it_has_waited_and_until_it_is_taken(time, pace):
    match = start(pace=pace)
    user = mover(match)
    work(time, 50)
    assert unread(user) == []
    work(time, 20)
    Sweep.objects.all().delete()  # As if a worker had died before it saved its place.
    work(time, 20)
    assert unread(user) == ["turn"]
    match = move(match)
    assert unread(user) == []
    move(match)
    assert unread(user) == []
    work(time, 70)
    assert unread(user) == ["turn"]


def test_a_turn_holds_while_only_the_other_player_has_moved(time):
    match = start("yellowhouse", pace=A_DAY)
    assert match.to_move == [0, 1]
    work(time, 70)
    move(match, seat=0)
    assert [unread(seat.user) for seat in match.seated] == [[], ["turn"]]


def test_no_turn_is_told_in_a_live_match_against_a_bot_or_to_one_who_looks(time):
    start(pace=Pace(600, 5))
    against_a_bot, watched = start(pace=A_DAY), start(pace=A_DAY)
    against_a_bot.seats.exclude(user=mover(against_a_bot)).update(user=None, bot_level=1)
    visit(mover(watched), watched.code, minutes=10)
    work(time, 70)
    work(time, minutes=5)
    assert not Notification.objects.exclude(kind__in=["started", "result"]).exists()


@pytest.mark.parametrize("pace", [Pace(), A_DAY], ids=str)
def test_a_turn_that_came_to_an_open_tab_is_told_once_that_tab_is_closed(time, pace):
    match = start(pace=pace)
    visit(mover(match), match.code, minutes=3)
    work(time, 170)
    assert unread(mover(match)) == []
    work(time, 30)
    assert unread(mover(match)) == ["turn"]
    with CaptureQueriesContext(connection) as queries:
        due.tell_turns(timezone.now())
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_leaving_the_board_does_not_hurry_the_opponents_notice(time):
    match = start(pace=A_DAY)
    visit(match.seated[1 - match.to_move[0]].user, match.code, seconds=5)
    work(time, 30)
    assert unread(mover(match)) == []


def test_a_move_asks_nothing_about_notices():
    match = start(pace=A_DAY)
    with CaptureQueriesContext(connection) as queries:
        move(match)
    assert queries
    assert not [query for query in queries if "notifications_" in query["sql"]]


@pytest.mark.sqlite_only
def test_the_sweep_reads_matches_by_an_index(time):
    with CaptureQueriesContext(connection) as queries:
        due.tell_turns(timezone.now())
    plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {queries[-1]['sql']}").fetchall())
    assert "match_flag" in plan
    assert "SCAN" not in plan


def test_a_deadline_is_told_six_hours_ahead_and_afresh_after_a_gift_of_time(time):
    match = start(pace=A_DAY)
    user, other = mover(match), match.seated[1 - match.to_move[0]].user
    work(time, hours=17, minutes=59)
    assert unread(user) == ["turn"]
    work(time, minutes=2)
    assert unread(user) == ["turn", "deadline"]
    with timezone.override("Asia/Tokyo"), translation.override("en"):
        assert "March 30, 2030, 9 p.m. (JST)" in user.notifications.get(kind="deadline").text
    timing.give_time(match.code, other, "")
    assert unread(user) == ["turn", "time-given"]
    work(time, days=1)
    assert unread(user) == ["turn", "time-given", "deadline"]


@pytest.mark.parametrize(("answer", "name"), [(tables.leave, "north"), (tables.join, "south")])
def test_a_challenge_is_unread_until_it_is_withdrawn_or_accepted(answer, name):
    match = challenge()
    assert unread(player("south")) == ["challenge"]
    answer(match.code, player(name))
    assert unread(player("south")) == []


def test_a_result_reaches_those_who_did_not_see_it():
    match = start("teatime", seats=3)
    visit(player("east"), match.code, minutes=1)
    finishing.resign(match.code, player("north"))
    assert [unread(player(name)) for name in ("north", "south", "east")] == [[], ["result"], []]


def test_opening_a_match_marks_just_its_notices_read():
    match = challenge()
    challenge("east")
    client_of("north").get(match.get_absolute_url())
    assert len(unread(player("south"))) == 2
    assert "Notifications: 1 unread" in client_of("south").get(match.get_absolute_url()).text


def test_the_list_shows_a_notice_as_new_once_and_only_to_its_reader():
    challenge()
    assert "challenges you" not in client_of("north").get("/notifications/").text
    south = client_of("south")
    first, second = (south.get("/notifications/", {"page": "\0"}).text for _ in range(2))
    assert "north challenges you to Soluna (Untimed)." in first
    assert (">New<" in first, ">New<" in second) == (True, False)


def test_the_bell_costs_two_queries_and_the_list_no_more_for_being_long(django_assert_num_queries):
    south, user = client_of("south"), player("south")
    challenge()
    devices.site_key()  # Made on first use.
    with CaptureQueriesContext(connection) as short:
        south.get("/notifications/")
    queries = len(short)
    for _ in range(10):
        challenge()
    with django_assert_num_queries(2):
        assert reading.bell(user.pk) == {"count": "9+", "label": "Notifications: 10 unread"}
    with django_assert_num_queries(queries):
        south.get("/notifications/")


def test_another_app_can_add_a_kind(monkeypatch):
    kind = kinds.Kind("report", lambda notice: f"Report {notice.params['number']} is closed.")
    monkeypatch.setitem(kinds.registry, kind.code, kind)
    notify(player("north").pk, kind, params={"number": 7})
    assert "Report 7 is closed." in client_of("north").get("/notifications/").text


def test_a_guests_notices_go_to_their_account():
    challenge(guest="east")
    guests.merge(player("east"), player("south"))
    assert unread(player("south")) == ["challenge"]


def test_old_notices_are_cleared_away(time):
    challenge()
    time.passes(days=61)
    recent = challenge()
    due.forget_notices(timezone.now())
    assert Notification.objects.get().match == recent


def test_people_who_share_a_table_with_a_bot_are_told_of_turns_and_results(time):
    match = start("teatime", seats=3, names=("north", "south"), bots=(1,), pace=A_DAY)
    while mover(match) is None:
        bot = match.seated[match.to_move[0]]
        text = legal_moves(match, bot.number)[0]
        playing.play(match.code, bot, text, version_of(match, bot.number))
        match = fresh(match)
    work(time, 70)
    assert unread(mover(match)) == ["turn"]
    finishing.resign(match.code, player("south"))
    assert unread(player("north")) == ["result"]


def test_an_annulment_is_told_until_it_is_undone():
    match = start()
    finishing.resign(match.code, player("south"))
    annulling.set_annulled(match.code, True)
    assert unread(player("north")) == ["annulled"]
    annulling.set_annulled(match.code, False)
    assert unread(player("north")) == ["result", "restored"]
