from functools import partial

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from boardgames.lobby import tables
from boardgames.matches import changing, clock, finishing, playing, presence, timing
from boardgames.matches.models import Match, Status
from boardgames.matches.pages.drawing import draw_board
from boardgames.matches.scene import Scene, version_of
from boardgames.matches.signals import match_finished
from boardgames.matches.storage import sitetime
from boardgames.web.refusals import Outdated
from tests.playing import (
    NAMES,
    at_once,
    client_of,
    fresh,
    legal_moves,
    move,
    open_table,
    player,
)


def timed(pace, slug="teatime", seats=2, **terms):
    match = open_table(slug, seats=seats, **terms)
    Match.objects.filter(pk=match.pk).update(pace_text=pace, rated=True)
    for name in NAMES[1:seats]:
        tables.join(match.code, player(name))
    return fresh(match)


def under_way(pace="60+2", slug="teatime", **terms):
    match = timed(pace, slug, **terms)
    while not all(match.moves_made):
        match = move(match)
    return match


def look_at(match, seat):
    client_of(match.seated[seat].user).get(match.get_absolute_url())


def connect(match, seat):
    register = presence.Register()
    register.arrive(match.seated[seat].user_id, match.code)
    register.store(timezone.now())


def test_a_clock_starts_after_the_first_move_and_gains_its_increment(time):
    match = timed("60+2")
    for _ in range(2):
        time.passes(80)
        match = move(match)
    assert match.time_left == [60, 60]
    time.passes(10)
    assert move(match).time_left[match.first] == 52


def test_a_move_within_the_grace_counts_and_a_later_one_loses(time):
    match = under_way()
    time.passes(60 + clock.GRACE / 2)
    match = move(match)
    assert match.time_left[match.first] == 2
    time.passes(60 + clock.GRACE * 2)
    with pytest.raises(Outdated, match="Time ran out"):
        move(match)
    assert (fresh(match).ending, fresh(match).leaver) == ("time", match.to_move[0])


def test_the_flag_falls_with_nobody_connected_and_counts_like_resigning(time):
    match = under_way(seats=3)
    time.passes_with_the_worker(60)
    assert fresh(match).status == Status.PLAYING
    time.passes_with_the_worker(2)
    loser = fresh(match).seated[match.to_move[0]]
    assert (loser.rank, loser.walked_away, fresh(match).rated) == (3, True, True)


def test_running_out_at_the_board_is_not_walking_away(time):
    match = under_way()
    time.passes(55)
    connect(match, match.to_move[0])
    time.passes_with_the_worker(7)
    assert fresh(match).ending == "time"
    assert not any(seat.walked_away for seat in fresh(match).seated)


@pytest.mark.django_db(transaction=True)
def test_when_a_move_and_the_flag_race_the_match_ends_once(time):
    match, endings = under_way(), []

    def hear(match, **kwargs):
        transaction.on_commit(partial(endings.append, match.ending))

    time.passes(62)
    match_finished.connect(hear)
    at_once(partial(move, match), timing.drop_flags, timing.drop_flags)
    match_finished.disconnect(hear)
    assert endings == ["time"]
    assert fresh(match).event_count == match.event_count


@pytest.mark.parametrize("first_back", ["worker", "player"])
def test_time_for_which_the_site_was_down_is_given_back(time, first_back):
    match = under_way()
    time.passes(20)
    time.passes_with_the_site_down(hours=5)
    if first_back == "worker":
        timing.drop_flags()
        sitetime.beat()
        timing.drop_flags()
    assert move(match).time_left[match.first] == 40 + sitetime.TIME_TO_RECONNECT + 2


def test_even_the_quickest_restart_is_given_back(time):
    match = under_way()
    time.passes(59)
    time.passes_with_the_site_down(2.5)
    sitetime.last.at = None
    assert move(match).status == Status.PLAYING


def test_in_the_gifts_both_clocks_run_and_the_earlier_deadline_falls(time):
    match = under_way("600+0", "yellowhouse")
    slow = match.to_move[0]
    time.passes(100)
    while len(match.to_move) == 1:
        match = move(match)
    assert None not in match.deadlines
    time.passes(clock.BETWEEN_ROUNDS + 10)
    match = move(match, seat=1 - slow)
    assert (match.time_left[1 - slow], match.deadlines[1 - slow]) == (590, None)
    time.passes_with_the_worker(492)
    assert fresh(match).leaver == slow


def test_nobody_wins_when_both_run_out_at_the_same_moment(time):
    match = under_way("1d", "yellowhouse")
    while len(match.to_move) == 1:
        match = move(match)
    time.passes_with_the_worker(days=2)
    assert [seat.result for seat in fresh(match).seated] == ["none", "none"]


def test_without_a_first_move_the_match_is_aborted_unrated_and_held_against_the_player(time):
    match = move(timed("60+2"))
    look_at(match, match.to_move[0])
    time.passes_with_the_worker(clock.FIRST_MOVE + 2)
    ended = fresh(match)
    assert (ended.ending, ended.rated) == ("aborted", False)
    assert [seat.number for seat in ended.seated if seat.walked_away] == match.to_move


@pytest.mark.parametrize("saw_the_deal", [False, True])
def test_a_host_who_is_off_sending_the_link_loses_nothing(time, saw_the_deal):
    match = timed("60+2", listed=False)
    match = match if match.first == 0 else move(match)
    if saw_the_deal:
        look_at(match, 0)
    time.passes_with_the_worker(clock.FIRST_MOVE_BY_LINK)
    assert fresh(match).status == Status.PLAYING
    time.passes_with_the_worker(2)
    host = fresh(match).seated[0]
    assert (host.result, host.walked_away) == ("none", saw_the_deal)


@pytest.mark.parametrize(
    ("pace", "seconds"), [("60+2", clock.FIRST_MOVE + 2), ("1d", 24 * 60 * 60 + 2)]
)
def test_a_match_that_was_never_shown_is_not_held_against_its_player(time, pace, seconds):
    match = timed(pace)
    connect(match, match.to_move[0])  # A socket that had died in a tunnel, and is soon dropped.
    time.passes_with_the_worker(seconds)
    assert fresh(match).ending == "aborted"
    assert not any(seat.walked_away for seat in fresh(match).seated)


def test_resigning_on_seeing_the_deal_is_unrated_but_not_free(time):
    match = timed("60+2")
    finishing.resign(match.code, player("north"))
    assert (fresh(match).rated, fresh(match).seated[0].walked_away) == (False, True)


def test_an_untimed_match_is_cleared_away_after_a_month_of_silence(time):
    match = under_way("untimed")
    time.passes_with_the_worker(days=clock.IDLE_DAYS - 1)
    match = move(match)
    time.passes_with_the_worker(2, days=clock.IDLE_DAYS)
    assert (fresh(match).ending, fresh(match).leaver) == ("abandoned", match.to_move[0])


def test_a_deadline_keeps_its_length_across_daylight_saving_and_shows_in_the_viewers_zone(time):
    match = under_way("3d")  # Paris puts its clocks forward two days from now.
    with timezone.override("Europe/Paris"):
        assert "April 1, 2030, 2 p.m. CEST" in draw_board(Scene.of(match), 0)
    time.passes_with_the_worker(hours=71, minutes=59)
    assert fresh(match).status == Status.PLAYING


def test_the_page_is_told_the_servers_time_left(time):
    match = under_way()
    time.passes(12.5)
    assert 'data-due-in="47.50"' in client_of("north").get(match.get_absolute_url()).text


def test_a_player_gives_time_only_to_an_opponent(time):
    match = under_way(seats=3)
    url, north = f"/matches/{match.code}/give-time/", client_of("north")
    statuses = [north.post(url, {"seat": seat}).status_code for seat in ("0", "", "x", "2")]
    assert statuses == [422, 422, 422, 302]
    assert fresh(match).time_left == [60, 60, 75]


def test_all_can_agree_to_cancel_without_penalty_and_playing_on_declines(time):
    match = under_way()
    mover, waiter = (client_of(match.seated[s].user) for s in (match.first, 1 - match.first))
    url = f"/matches/{match.code}/cancel/"
    waiter.post(url)
    assert "offers to cancel." in mover.get(match.get_absolute_url()).text
    assert move(fresh(match)).cancel_votes == []
    for client in (mover, waiter):
        client.post(url)
    ended = fresh(match)
    assert (ended.ending, ended.rated) == ("agreed", False)
    assert [(seat.result, seat.walked_away) for seat in ended.seated] == [("none", False)] * 2


def test_a_seat_is_connected_until_its_last_socket_goes_or_its_process_dies(time):
    match, register = timed("60+2"), presence.Register()
    visit = player("south").pk, match.code

    def connected():
        register.store(timezone.now())
        return presence.connected_seats([match.code])[match.code]

    register.arrive(*visit)
    register.arrive(*visit)
    assert connected() == [1]
    register.depart(*visit)
    time.passes(minutes=1)
    assert not presence.was_at(match.code, visit[0])
    assert connected() == [1]
    register.depart(*visit)
    assert connected() == []


def test_a_fallen_flag_comes_before_the_opponents_resignation(time):
    match = under_way()
    time.passes(90)
    with pytest.raises(Outdated):
        finishing.resign(match.code, match.seated[1 - match.first].user)
    assert (fresh(match).ending, fresh(match).leaver) == ("time", match.first)


def test_one_broken_match_keeps_no_other_flag_up(time):
    sound, broken = under_way(), under_way()
    Match.objects.filter(pk=broken.pk).update(slug="removed", flag_at=F("flag_at") + 1)
    time.passes_with_the_worker(90)
    assert fresh(sound).status == Status.OVER


def test_time_spent_queueing_on_the_site_is_not_charged(time):
    match = under_way()
    time.passes(63)
    seat = match.seated[match.first]
    text = legal_moves(match, seat.number)[0]
    playing.play(match.code, seat.user, text, version_of(match, seat.number), waited=5)
    assert fresh(match).time_left[seat.number] == 2 + 2


def test_time_spent_waiting_for_the_matchs_lock_is_not_charged(time, monkeypatch):
    match, lock_match = under_way(), changing.lock_match

    def after_a_wait(code):
        time.passes(5)
        return lock_match(code)

    time.passes(58)
    monkeypatch.setattr(changing, "lock_match", after_a_wait)
    assert move(match).time_left[match.first] == 2 + 2


def test_another_process_starting_leaves_the_time_alone(time):
    before = sitetime.now()
    sitetime.last.at = None
    assert sitetime.now() == before


def test_an_onlooker_who_sits_down_between_two_batches_is_shown_as_connected(time, monkeypatch):
    table, register, told = open_table(), presence.Register(), []
    visit = player("south").pk, table.code
    register.arrive(*visit)
    register.store(timezone.now())
    tables.join(table.code, player("south"))
    register.depart(*visit)
    register.arrive(*visit)
    monkeypatch.setattr(presence.broadcast, "after_commit", lambda *message: told.append(message))
    register.store(timezone.now())
    assert told == [(f"match.{table.code}", "presence", b"[1]")]
