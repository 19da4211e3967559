import html
import re
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from boardgames.history.models import Entry
from boardgames.matches.models import Match
from boardgames.matches.pace import Pace
from tests.playing import client_of, player

pytestmark = pytest.mark.django_db
URL = "/players/north/matches/"


def test_each_filter_narrows_the_list(finished, listed):
    plain = finished().code
    other = finished("east", "north", "teatime", rated=True, pace=Pace(days=3)).code
    assert listed(URL) == [other, plain]
    for query in ["game=+TeaTime", "opponent=EAST+", "result=loss", "rated=yes", "pace=days"]:
        assert listed(f"{URL}?{query}") == [other], query
    assert listed(f"{URL}?rated=no&opponent=south&game=") == [plain]
    assert listed(f"{URL}?game=teatime&result=win") == []


def test_days_are_those_of_the_visitors_time_zone(finished, listed):
    match = finished()
    Entry.objects.update(ended_at=datetime(2030, 5, 1, 23, 30, tzinfo=UTC))
    in_paris = client_of("south")
    in_paris.cookies["detected_zone"] = "Europe/Paris"
    assert listed(f"{URL}?since=2030-05-01&until=2030-05-01") == [match.code]
    assert listed(f"{URL}?since=2030-05-02") == []
    assert listed(f"{URL}?until=2030-05-01", in_paris) == []
    assert listed(f"{URL}?since=2030-05-02", in_paris) == [match.code]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=chess", "Choose one of these: soluna"),
        ("result=%00", "Choose one of these: win"),
        ("opponent=<b>", "No player is called “&lt;b&gt;”"),
        ("opponent=a%00", "Null characters"),
        ("since=2030-02-30", "year-month-day"),
        ("since=0001-01-01", "from the year 2000"),
        ("until=9999-12-31", "before the year 3000"),
        ("since=2030-01-02&until=2030-01-01", "comes before the first"),
        ("before=" + "9" * 30 + "-1", "is damaged"),
        ("after=x", "is damaged"),
    ],
)
def test_junk_in_a_filter_is_explained(client, query, message):
    player("north")
    response = client.get(f"{URL}?{query}")
    assert response.status_code == 400
    assert message in response.text


def test_a_link_only_match_is_listed_for_its_player_alone(client, finished, listed):
    match = finished(listed=False)
    assert listed(URL) == listed(URL, client_of("south")) == listed("/recent/") == []
    assert listed(URL, client_of("north")) == [match.code]
    assert client.get(match.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("url", ["/recent/", "/players/sample-1/matches/?game=soluna"])
def test_paging_meets_each_match_once_in_both_directions_despite_ties(client, listed, url):
    call_command("fill", players=4, matches=100, pool=1, verbosity=0)
    moment = datetime(2030, 1, 1, tzinfo=UTC)
    tied = list(Match.objects.order_by("pk").values_list("pk", flat=True)[10:80])
    Match.objects.filter(pk__in=tied).update(ended_at=moment)
    Entry.objects.filter(match__in=tied).update(ended_at=moment)

    def walk(url, direction):
        pages = [listed(url)]
        while link := re.search(f'rel="{direction}" href="([^"]+)"', client.get(url).text):
            url = url.split("?")[0] + html.unescape(link[1])
            pages.append(listed(url))
        return pages, url

    pages, last = walk(url, "next")
    expected = Match.objects.filter(listed=True).order_by("-ended_at", "pk")
    if "players" in url:
        expected = expected.filter(seats__user=player("sample-1"))
    assert len(pages) > 2
    assert [code for page in pages for code in page] == [match.code for match in expected]
    assert walk(last, "prev")[0] == pages[::-1]


def test_a_longer_list_takes_no_more_queries(client, finished, django_assert_num_queries):
    finished()
    client.get(URL)  # Fills the caches.
    with CaptureQueriesContext(connection) as first:
        client.get(URL)
    queries = len(first)
    finished("east", "north")
    with django_assert_num_queries(queries):
        client.get(URL)
