import pytest
from django.utils import timezone

from boardgames.matches import finishing
from boardgames.matches.models import Presence
from boardgames.matches.presence import LEASE
from tests.playing import client_of, player, start

pytestmark = pytest.mark.django_db


def test_a_profile_lists_results_and_keeps_link_only_matches_to_its_owner(client):
    public, private = start(), start(listed=False)
    for match in (public, private):
        finishing.resign(match.code, player("south"))
    page = client.get("/players/NORTH/").text
    assert public.code in page
    assert "Won" in page
    assert private.code not in page
    assert private.code in client_of("north").get("/players/north/").text


def test_an_unknown_player_is_not_found(client):
    assert client.get("/players/nobody/").status_code == 404
    assert client.get("/players/%00/").status_code == 404


def test_a_profile_shows_results_streaks_and_a_chart_with_its_table(client, finished):
    for winner, loser in [("north", "south")] * 2 + [("south", "north"), ("north", "south")]:
        finished(winner, loser, rated=True)
    response = client.get("/players/north/")
    [standing] = response.context["standings"]
    assert str(standing.people) == "3-0-1"
    assert "Wins in a row: 1 now, 2 at best" in response.text
    points = player("north").ratings.get().points
    assert f"The rating went from 1500 to {points}." in response.text
    assert f'<td class="number">{points}</td>' in response.text
    heights = [float(point.split(",")[1]) for point in standing.chart.line.split()]
    assert heights[0] > heights[1] > heights[2] < heights[3] > heights[4]
    assert 'href="/players/north/matches/"' in response.text


def test_a_visitor_sees_their_own_side_of_the_record(client, finished):
    finished("north", "south")
    finished("east", "north")
    [(game, tally)] = client_of("south").get("/players/north/").context["record"]
    assert (game.slug, str(tally)) == ("soluna", "0-0-1")
    assert "You against" not in client.get("/players/north/").text


def test_a_profile_shows_reliability_and_presence(client, finished):
    finished()
    finishing.resign(start().code, player("north"))
    page = client.get("/players/north/").text
    assert "50%" in page
    assert "Offline" in page
    Presence.objects.create(user=player("north"), place="lobby", until=timezone.now() + LEASE)
    assert "Offline" not in client.get("/players/north/").text


def test_a_link_only_match_in_play_shows_only_to_its_player(listed):
    match = start(listed=False)
    assert listed("/players/north/") == []
    assert listed("/players/north/", client_of("north")) == [match.code]
