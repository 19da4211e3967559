"""Tournaments on other pages: lists, the lobby, calendars, profiles, history and matches."""

from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from icalendar import Calendar

from boardgames.tournaments.models import Tournament
from tests.playing import client_of, play_out, start
from tests.tournaments.events import Event, match_at

pytestmark = pytest.mark.django_db
STARTS = datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(days=3)


def finished(**terms):
    event = Event(2, rounds=1, **terms).start()
    event.play_round()
    return event


@pytest.mark.parametrize("page", ["/", "/tournaments/"])
def test_one_by_link_is_listed_only_for_those_who_are_in_it(page):
    public, by_link = Event(0), Event(1, visibility="link")
    assert public.url in Client().get(page).text
    for name, listed in [("host", True), ("north", True), ("south", False)]:
        assert (by_link.url in client_of(name).get(page).text) == listed


def test_the_lobby_drops_a_tournament_that_is_over():
    event = finished()
    assert event.url not in Client().get("/").text
    assert event.url in Client().get("/tournaments/").text


def test_the_lobby_lists_ones_own_first_and_a_long_league_last():
    league, undated = Event(2, format="round-robin", pace="1d").start(), Event(0)
    Tournament.objects.filter(code=league.code).update(started_at=STARTS - timedelta(days=9))
    dated = Event(0, starts=STARTS.isoformat())
    for name, order in [("teal", [dated, undated, league]), ("north", [league, dated, undated])]:
        text = client_of(name).get("/").text
        assert sorted(order, key=lambda event: text.index(event.url)) == order


def entry_of(event):
    answer = Client().get(f"{event.url}calendar.ics")
    assert answer["Content-Type"].startswith("text/calendar")
    return Calendar.from_ical(answer.content).walk("VEVENT")[0]


def test_a_calendar_file_has_the_start_the_link_and_an_alarm():
    event = Event(0, name="Thé; jeux, etc.", starts=STARTS.isoformat())
    assert f"{event.url}calendar.ics" in Client().get("/").text
    entry = entry_of(event)
    assert (entry["summary"], entry.decoded("dtstart")) == ("Thé; jeux, etc.", STARTS)
    assert str(entry["url"]).endswith(event.url)
    assert entry.walk("VALARM")[0].decoded("trigger") == timedelta(minutes=-15)


def test_a_later_calendar_file_replaces_the_earlier_entry():
    event = Event(0, starts=STARTS.isoformat())
    before = entry_of(event)
    event.post("cancel")
    after = entry_of(event)
    assert (after["uid"], after["status"]) == (before["uid"], "CANCELLED")
    assert after["sequence"] > before["sequence"]


def test_there_is_no_calendar_file_without_a_date():
    assert Client().get(f"{Event(0).url}calendar.ics").status_code == 404


def test_a_profile_shows_a_place_and_follows_a_correction():
    event = finished()
    profile = f"/players/{event.tables[0]['players'][0]}/"
    assert "medal-1" in Client().get(profile).text
    assert "2 players" in Client().get(profile).text
    event.post("result", round=1, table=1, places="2,1")
    assert "medal-2" in Client().get(profile).text


def test_a_profile_and_a_filter_never_give_away_a_link():
    event = finished(visibility="link")
    for page in ("/players/north/", "/players/north/matches/"):
        assert event.code in client_of("south").get(page).text
        assert event.code not in client_of("west").get(page).text


def test_history_and_its_export_filter_by_tournament():
    event, other = finished(), play_out(start())
    own = event.tables[0]["match"]
    listed = Client().get("/players/north/matches/").context["page"].matches
    assert {match.code for match in listed} == {own, other.code}
    found = Client().get("/players/north/matches/", {"tournament": event.code})
    assert [match.code for match in found.context["page"].matches] == [own]
    assert f"matches.csv?tournament={event.code}" in found.text


def test_an_unknown_tournament_in_a_filter_is_named():
    Event(1)
    answer = Client().get("/players/north/matches/", {"tournament": "nothing"})
    assert answer.status_code == 400
    assert "There is no such tournament." in answer.text


def test_a_finished_match_leads_back_to_its_tournament():
    event = finished()
    url = match_at(event.tables[0]).get_absolute_url()
    assert f'id="to-tournament" href="{url}tournament/"' in client_of("north").get(url).text
    assert Client().get(f"{url}tournament/").url == event.url
    assert Client().get(f"{start().get_absolute_url()}tournament/").status_code == 404
