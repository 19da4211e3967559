from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches import due, holidays, merging
from boardgames.matches.models import Holiday, Match
from boardgames.matches.pace import DAY, Pace
from boardgames.web import limits
from tests.playing import client_of, fresh, move, open_table, player, start
from tests.tournaments.events import Event, here_and_now

DAYS = Pace(days=2)


def ask(name, days):
    return client_of(name).post("/accounts/holiday/", {"days": days})


def sides(match):
    """The names of who is to move, and of who waits."""
    return match.seated[match.to_move[0]].name, match.seated[1 - match.to_move[0]].name


def lasts(time, match, days):
    """Whether the match is on an hour before that, and over an hour after."""
    time.passes_with_the_worker(days * DAY - 3600)
    before = fresh(match).status
    time.passes_with_the_worker(7200)
    return (before, fresh(match).status) == ("playing", "over")


def test_a_holiday_keeps_the_time_left_and_the_opponent_sees_its_end(time):
    match = start(pace=DAYS)
    mover, other = sides(match)
    time.passes(days=1.5)
    assert ask(mover, 10).status_code == 302
    board = client_of(other).get(match.get_absolute_url()).text
    assert f"{mover} is on holiday" in board
    assert ">12 h<" in board
    assert "On holiday until" in client_of(other).get(f"/players/{mover}/").text
    assert lasts(time, match, 10.5)


@pytest.mark.parametrize("starts", ["before", "during"])
def test_a_turn_that_comes_during_a_holiday_begins_at_its_end(time, starts):
    match = start(pace=DAYS) if starts == "before" else None
    for name in ("north", "south"):
        ask(name, 5)
    time.passes(days=1)
    match = move(fresh(match or start(pace=DAYS)))
    assert lasts(time, match, 4 + 2)


def test_coming_back_early_starts_the_clock_and_returns_whole_days(time):
    match = start(pace=DAYS)
    mover, other = sides(match)
    ask(mover, 20)
    time.passes(days=2.5)
    assert [ask(mover, 0).status_code for _ in range(2)] == [302, 302]
    assert holidays.days_left(player(mover)) == 27
    assert "on holiday" not in client_of(other).get(match.get_absolute_url()).text
    assert lasts(time, match, 2)


def test_starting_and_ending_again_and_again_refills_no_clock(time):
    match = start(pace=DAYS)
    mover, _other = sides(match)
    for _ in range(30):
        assert ask(mover, 1).status_code == 302
        ask(mover, 0)
    limits.forget("choices", player(mover).pk)
    assert ask(mover, 1).status_code == 422
    assert lasts(time, match, 2)


def test_the_allowance_is_thirty_days_in_any_year(time):
    assert [ask("north", days).status_code for days in (31, -1, "", 25, 1)] == [422] * 3 + [
        302,
        409,
    ]
    time.passes(days=26)
    assert "left: 5" in ask("north", 6).text
    time.passes(days=365)
    assert ask("north", 30).status_code == 302
    assert ask(User.objects.create_user("passer", is_guest=True), 1).status_code == 403


def test_a_holiday_saves_no_match_that_is_already_lost(time):
    match = start(pace=DAYS)
    time.passes(days=2.1)
    ask(sides(match)[0], 5)
    assert fresh(match).status == "over"


@pytest.mark.parametrize(("term", "days"), [("off", 1), ("on", 6)])
def test_a_tournament_can_forbid_it_and_the_player_is_told(time, monkeypatch, term, days):
    monkeypatch.setattr("boardgames.schedule.pools.quick.submit", here_and_now)
    Event(players=2, format="round-robin", pace="1d", holidays=term).start()
    match = Match.objects.get()
    mover, _other = sides(match)
    ask(mover, 5)
    told = (
        match.get_absolute_url()
        in client_of(mover).get("/accounts/holiday/").text.split("<main")[1]
    )
    assert told == (term == "off")
    assert lasts(time, match, days)


def test_a_live_clock_runs_on(time):
    match = start(pace=Pace(180, 2))
    ask(sides(match)[0], 5)
    assert fresh(match).flag_at == match.flag_at


def test_the_worker_finishes_what_a_crash_cut_off(time, monkeypatch):
    match = start(pace=DAYS)
    with monkeypatch.context() as crash:
        crash.setattr(holidays, "tell_matches", lambda user_id: None)
        ask(sides(match)[0], 5)
    for _ in range(2):
        due.settle_holidays(timezone.now())
    assert fresh(match).revision == match.revision + 1
    assert lasts(time, match, 7)
    assert Holiday.objects.count() == 1


def test_the_lobby_and_a_waiting_table_say_who_is_away(time):
    mover, other = sides(start(pace=DAYS))
    ask(mover, 10)
    lobby = client_of(other).get("/").text
    assert "On holiday until" in lobby
    assert "Time left" not in lobby
    slow, live = (open_table(host=mover, pace=pace) for pace in (DAYS, Pace(180, 2)))
    assert f"{mover} is on holiday" in client_of(other).get(slow.get_absolute_url()).text
    assert "is on holiday" not in client_of(other).get(live.get_absolute_url()).text


def test_a_match_that_a_guest_brings_along_joins_the_holiday(time):
    guest = User.objects.create_user("passer", is_guest=True)
    match = start(names=("passer", "south"), pace=DAYS)
    match = match if sides(match)[0] == "passer" else move(match)
    ask("north", 5)
    merging.hand_over_matches(guest, player("north"))
    assert lasts(time, match, 7)


def test_a_league_player_is_told_what_a_holiday_costs_at_the_closing_date(time, monkeypatch):
    monkeypatch.setattr("boardgames.schedule.pools.quick.submit", here_and_now)
    closes = f"{timezone.now() + timedelta(days=9):%Y-%m-%dT%H:%M}"
    event = Event(players=2, format="round-robin", pace="3d", closes=closes).start()
    client = client_of(sides(Match.objects.get())[0])
    for path in ("/accounts/holiday/", event.url):
        assert "counts as time used" in client.get(path).text


def test_ending_no_holiday_touches_no_match(time, monkeypatch):
    start(pace=DAYS)
    told = []
    monkeypatch.setattr(holidays, "tell_matches", told.append)
    assert ask("north", 0).status_code == 302
    assert told == []
