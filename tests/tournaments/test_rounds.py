"""Rounds start and end by themselves, whoever comes or goes."""

from collections import Counter
from datetime import timedelta
from itertools import combinations
from unittest.mock import patch

import pytest
from django.utils import timezone

from boardgames.accounts.models import Block, Policy
from boardgames.matches import annulling, calls, filing, finishing
from boardgames.matches.models import Match, Origin
from boardgames.ratings.models import Rating
from boardgames.tournaments import due, pairing, results, rounds, tables
from boardgames.tournaments.models import UnreadResult
from tests.playing import at_once, client_of, move, player
from tests.tournaments.events import NAMES, Event, lose, match_at, work

pytestmark = pytest.mark.django_db


def meetings(event):
    played = event.json["rounds"]
    return Counter(frozenset(table["players"]) for one in played for table in one["tables"])


def play_to_the_end(event):
    while event.json["status"] != "over":
        event.start().settle()


def test_a_started_round_has_a_match_at_each_table_which_its_first_seat_opens():
    event = Event(5, pace="180+2").start()
    assert (event.json["status"], len(event.tables)) == ("playing", 2)
    assert event.json["rounds"][0]["byes"] == ["red"]
    for table in event.tables:
        match = match_at(table)
        assert [seat.name for seat in match.seated] == table["players"]
        assert (match.origin, match.first, match.pace_text) == (Origin.TOURNAMENT, 0, "180+2")
        assert not any([match.may_cancel, match.may_give_time, match.may_rematch])
        assert table["points"] is None


def test_a_swiss_runs_to_its_end_with_no_word_from_the_organiser():
    event = Event(4, pause=0).start()
    event.play_round()
    event.play_round()
    assert event.json["status"] == "over"
    assert sorted(event.points.values()) == [0, 1, 1, 2]
    assert {one.name: one.place for one in event.row.entrants.all()} == event.ranks


def test_the_next_round_waits_for_the_pause(time):
    event = Event(4, pause=60).start()
    event.play_round()
    time.passes(59)
    work()
    assert len(event.json["rounds"]) == 1
    time.passes(1)
    work()
    assert [table["points"] for table in event.tables] == [None, None]


def test_a_manual_pause_lasts_until_the_organisers_word(time):
    event = Event(4).start()
    event.play_round()
    time.passes(hours=5)
    work()
    assert (len(event.json["rounds"]), event.row.due_at) == (1, None)
    assert len(event.start().json["rounds"]) == 2


def test_an_old_tab_starts_no_round():
    event = Event(4).start()
    assert event.refused("start", 409) == "round_in_play"
    event.settle()
    assert event.refused("start", 409, round=1) == "already_started"


def test_one_player_is_too_few():
    assert Event(1).refused("start", 409) == "too_few_players"


def test_it_starts_at_its_time_after_one_reminder(time):
    event = Event(2, starts="2030-03-29T14:00")
    for minutes, told in [(89, []), (1, ["Club night starts at 2 p.m. UTC."])]:
        time.passes(minutes=minutes)
        work()
        assert [notice.text for notice in player("north").notifications.unread()] == told
    time.passes(minutes=30)
    work()
    assert event.json["status"] == "playing"


def test_past_its_time_it_starts_with_its_second_player(time):
    event = Event(1, starts="2030-03-29T13:00")
    time.passes(hours=2)
    work()
    assert event.json["status"] == "open"
    event.post("join", "south")
    work()
    assert event.json["status"] == "playing"


def test_one_that_nobody_enters_is_cancelled_a_day_after_its_time(time):
    event = Event(1, starts="2030-03-29T13:00")
    for hours, status in [(24, "open"), (1, "cancelled")]:
        time.passes(hours=hours)
        work()
        assert event.json["status"] == status


def test_the_rounds_take_the_games_in_turn():
    event = Event(2, game=["teatime", "soluna"], rounds=3, rounds_to_win=1)
    play_to_the_end(event)
    matches = list(Match.objects.order_by("pk"))
    assert [match.slug for match in matches] == ["teatime", "soluna", "teatime"]
    assert matches[1].options["rounds_to_win"] == 1


def test_larger_tables_shrink_rather_than_give_a_bye():
    event = Event(7, game="teatime", seats=4).start()
    assert sorted(match_at(table).seat_count for table in event.tables) == [3, 4]
    assert event.json["rounds"][0]["byes"] == []


def test_each_has_one_bye_before_any_has_two_and_nobody_meets_twice():
    event = Event(5, rounds=5)
    play_to_the_end(event)
    assert sorted(bye for one in event.json["rounds"] for bye in one["byes"]) == sorted(NAMES[:5])
    assert set(meetings(event).values()) == {1}


def test_the_bye_goes_to_one_of_the_lowest():
    event = Event(5).start()
    event.settle()
    before = event.points
    (bye,) = event.start().json["rounds"][1]["byes"]
    assert before[bye] == 0


def test_players_whom_a_block_parts_are_kept_apart():
    for other in ("south", "east"):
        Block.objects.create(blocker=player(other), blocked=player("north"))
    assert set(Event(4).start().table_of("north")["players"]) == {"north", "west"}


def test_a_missed_round_is_worth_nothing():
    event = Event(5, rounds=3)
    event.post("withdraw", "north")
    event.start().settle()
    event.post("join", "north")
    assert event.points["north"] == 0
    event.start().settle()
    before = event.points["north"]
    event.post("withdraw", "north")
    event.start().settle()
    assert event.points["north"] == before


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
def test_coming_and_going_in_a_pause_changes_the_next_round(format):
    event = Event(4, format=format, rounds=3).start()
    event.settle()
    event.post("join", "red")
    event.post("remove", entrant=event.entrant("north").id)
    playing = {
        name for table in event.start().tables if table["match"] for name in table["players"]
    }
    assert "red" in playing or format == "round-robin"
    assert "north" not in playing
    event.settle()
    play_to_the_end(event)
    assert any("red" in two for two in meetings(event))


def test_a_round_does_not_wait_for_two_who_have_left():
    event = Event(4, pause=0).start()
    forsaken, other = event.tables
    for name in forsaken["players"]:
        event.post("withdraw", name)
    lose(other, other["players"][0])
    work()
    first, second = event.json["rounds"]
    assert first["tables"][0]["points"] == [0, 0]
    assert [set(table["players"]) for table in second["tables"]] == [set(other["players"])]


def test_two_who_leave_and_still_finish_their_match_keep_its_result():
    event = Event(4).start()
    table = event.tables[0]
    for name in table["players"]:
        event.post("withdraw", name)
    lose(table, table["players"][0])
    assert event.tables[0]["points"] == [0, 1]


def test_a_swiss_ends_when_fewer_than_two_are_left_for_a_round():
    event = Event(2, rounds=3, pause=0).start()
    event.post("withdraw", "south")
    event.play_round()
    assert (event.json["status"], len(event.json["rounds"])) == ("over", 1)


def test_a_no_show_gives_an_unrated_walkover_and_sits_out_until_they_return(time):
    event = Event(4, rated="on", rounds=3).start()
    table, other = event.tables
    came, missing = table["players"]
    move(match_at(table))
    lose(other, other["players"][0])
    time.passes_with_the_worker(100)
    work()
    assert event.tables[0]["points"] == [1, 0]
    assert not Rating.objects.filter(user__username__in=[came, missing], matches__gt=0).exists()
    assert "You are sitting out" in [call.headline for call in calls.of(player(missing))]
    event.start()
    assert missing not in str(event.json["rounds"][1])
    event.settle()
    event.post("join", missing)
    assert event.start().table_of(missing)["match"]


@pytest.mark.parametrize(("looked", "points"), [(True, [0, 1]), (False, [0, 0])])
def test_one_who_never_had_a_turn_wins_a_walkover_only_if_they_were_there(time, looked, points):
    event = Event(2, rounds=2).start()
    (table,) = event.tables
    if looked:
        client_of(table["players"][1]).get(match_at(table).get_absolute_url())
    time.passes_with_the_worker(100)
    assert event.tables[0]["points"] == points
    assert len(event.view.present) == sum(points)


def test_at_a_larger_table_a_no_show_comes_last_and_the_others_tie(time):
    event = Event(3, game="teatime", seats=3, pace="1d").start()
    time.passes_with_the_worker(days=1, seconds=10)
    assert event.tables[0]["points"] == [0, 0.75, 0.75]


def test_an_annulled_match_gives_nothing_until_it_is_put_back():
    event = Event(2).start()
    event.play_round()
    code = event.tables[0]["match"]
    for annulled, points, places in [(True, [0, 0], [1, 1]), (False, [1, 0], [1, 2])]:
        annulling.set_annulled(code, annulled)
        assert event.tables[0]["points"] == points
        assert sorted(event.row.entrants.values_list("place", flat=True)) == places


def test_a_match_that_staff_stop_gives_nothing_and_the_round_ends():
    event = Event(2, rounds=2, pause=0).start()
    finishing.stop(event.tables[0]["match"])
    work()
    assert [one["tables"][0]["points"] for one in event.json["rounds"]] == [[0, 0], None]


@pytest.mark.parametrize("size", [4, 5])
def test_in_a_round_robin_everyone_meets_once_and_a_bye_is_worth_nothing(size):
    event = Event(size, format="round-robin")
    play_to_the_end(event)
    assert meetings(event) == Counter(map(frozenset, combinations(NAMES[:size], 2)))
    assert sum(event.points.values()) == size * (size - 1) / 2
    assert len(event.json["rounds"]) == size - 1 + size % 2


def test_a_latecomer_to_a_round_robin_meets_everyone_too():
    event = Event(4, format="round-robin").start()
    event.post("join", "red")
    event.settle()
    play_to_the_end(event)
    assert meetings(event) == Counter(map(frozenset, combinations(NAMES[:5], 2)))
    assert len(event.json["rounds"]) == 5


def test_tables_wait_while_their_game_is_switched_off(time):
    event = Event(2)
    Policy(games_off=["soluna"]).save()
    assert event.start().tables[0]["match"] is None
    Policy().save()
    time.passes(15)
    work()
    assert event.tables[0]["match"]


def test_a_tournament_at_rest_costs_no_write(time, django_assert_num_queries):
    Event(4).start()
    time.passes(30)
    with django_assert_num_queries(2):
        due.advance_tournaments(timezone.now())


@pytest.mark.parametrize(
    ("module", "step"), [(pairing, "_store"), (rounds, "_begin_round"), (tables, "_start")]
)
def test_a_process_that_dies_at_any_step_loses_no_round(time, module, step):
    event = Event(4, pause=0).start()
    with patch.object(module, step, side_effect=SystemExit), pytest.raises(SystemExit):
        event.play_round()
    time.passes(due.LEASE / timedelta(seconds=1))
    work()
    assert [len(one["tables"]) for one in event.json["rounds"]] == [2, 2]
    assert Match.objects.count() == 4


def test_an_annulment_is_taken_in_after_a_crash_even_once_it_is_over():
    event = Event(2).start()
    event.play_round()
    with patch.object(results, "_read_now"):
        annulling.set_annulled(event.tables[0]["match"], True)
    work()
    assert event.tables[0]["points"] == [0, 0]
    assert not UnreadResult.objects.exists()


def test_an_ending_that_was_not_filed_is_taken_in_when_it_is():
    event = Event(2).start()
    with patch.object(filing, "file_away"):
        event.play_round()
    filing.file_all(Match.objects.all())
    work()
    assert event.json["status"] == "over"


def test_a_pairing_that_someone_joined_during_is_thrown_away():
    event = Event(4).start()
    event.settle()
    pairing.drop_draft(event.row)
    asked = pairing.question(event.row)
    with patch.object(rounds, "advance"):
        event.post("join", "red")
    pairing.make_draft(event.code, asked)
    assert event.view.draft is None


@pytest.mark.django_db(transaction=True)
def test_workers_at_the_same_moment_pair_and_start_a_round_once():
    event = Event(6, pause=0).start()
    last = event.tables
    at_once(
        *(lambda table=table: lose(table, table["players"][0]) for table in last),
        lambda: rounds.advance(event.code),
    )
    at_once(*[lambda: rounds.advance(event.code)] * 3)
    assert [len(one["tables"]) for one in event.json["rounds"]] == [3, 3]
    assert Match.objects.count() == 6
