"""Every row of a list can be reached, or the list says what it leaves out."""

import html
import re
from datetime import timedelta
from urllib.parse import urljoin

import pytest
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.chat import panel
from boardgames.chat.models import Message
from boardgames.history import views as history_views
from boardgames.lobby import challenges, listing
from boardgames.lobby.pages import people_views, views
from boardgames.matches.models import Presence
from boardgames.matches.starting import Terms
from boardgames.moderation.pages import dossier, list_views
from boardgames.ratings import views as rating_views
from boardgames.ratings.models import Rating
from games.registry import get_game
from tests.playing import HTMX, client_of, move, open_table, player, start

pytestmark = pytest.mark.django_db

FIVE = ["member-ash", "member-birch", "member-cedar", "member-elm", "member-oak"]


@pytest.fixture(autouse=True)
def _two_rows_a_page(monkeypatch):
    for module, size in [
        (listing, "MAX_TABLES"),
        (views, "OWN_SHOWN"),
        (views, "ONLINE_SHOWN"),
        (views, "WATCHABLE_SHOWN"),
        (people_views, "MAX_ONLINE"),
        (people_views, "MAX_WATCHABLE"),
        (history_views, "PAGE_SIZE"),
        (rating_views, "LEADERS"),
        (list_views, "PAGE_SIZE"),
        (dossier, "LATEST_SHOWN"),
        (panel, "MAX_SHOWN"),
    ]:
        monkeypatch.setattr(module, size, 2)


def reached(client, path, row, more=""):
    """The rows on each page, from the link `more` on, and then by "Next"."""

    def follow(link):
        found = re.search(rf'{link} href="([^"]*)"', client.get(path).text)
        return found and urljoin(path, html.unescape(found[1]))

    rows, path = [], follow(f'id="{more}"') if more else path
    while path:
        on_page = re.findall(row, client.get(path).text)
        assert 0 < len(on_page) <= 2
        rows += on_page
        path = follow('rel="next"')
    return rows


def moderator():
    return client_of(User.objects.create_user("warden", is_moderator=True))


def test_a_host_with_many_tables_crowds_nobody_out_of_the_lobby(client):
    own = open_table(host="north")
    for _ in range(4):
        open_table(host="south")
    assert f"join-{own.code}" in client.get("/").text


@pytest.mark.parametrize("path", ["/", "/games/soluna/"])
def test_every_open_table_can_be_reached(path):
    open_table(host="north")
    codes = [open_table(host=name).code for name in FIVE]
    assert reached(client_of("north"), path, r'id="join-(\w+)"', "more-tables") == codes[::-1]


def test_a_list_that_is_whole_offers_no_more(client):
    open_table(host="north")
    open_table(host="south")
    assert "item more" not in client.get("/").text


def test_own_matches_are_sorted_before_they_are_paged():
    waiting = [open_table().code for _ in range(4)]
    awaits_me = start()
    if awaits_me.to_move != [0]:
        move(awaits_me)
    assert reached(client_of("north"), "/", r'id="own-(\w{12})"') == [awaits_me.code, *waiting]


def test_a_change_to_own_matches_fetches_that_list_alone():
    match = open_table()
    part = client_of("north").get("/", headers={**HTMX, "HX-Trigger": "own-list"}).text
    assert (match.code in part, "open-tables" in part, "company" in part) == (True, False, False)


def test_every_match_in_play_can_be_reached_from_the_lobby_and_the_profile(client):
    codes = [start().code for _ in range(5)][::-1]
    assert reached(client, "/", r'id="watch-(\w+)"', "more-to-watch") == codes
    assert reached(client, "/players/north/", r'href="/matches/(\w+)/"') == codes


def test_everyone_online_can_be_reached(client):
    for name in FIVE:
        until = timezone.now() + timedelta(minutes=5)
        Presence.objects.create(user=player(name), place="lobby", until=until)
    assert reached(client, "/", r">(member-\w+)<", "more-online") == FIVE


def test_a_leaderboard_goes_on_to_its_last_place(client):
    for place, name in enumerate(FIVE):
        rating = {"points": 2000 - place, "matches": 99, "played_at": timezone.now()}
        Rating.objects.filter(pk=Rating.objects.create(user=player(name), slug="soluna").pk).update(
            **rating
        )
    row = r"<td>(\d)</td>\s*<th.*>(member-\w+)<"
    assert reached(client, "/leaderboards/", row) == list(zip("12345", FIVE, strict=True))


def test_a_moderators_search_reaches_every_name_that_fits():
    for name in FIVE:
        player(name)
    assert reached(moderator(), "/moderation/?name=member", r">(member-\w+)<") == FIVE


def test_a_case_leads_to_the_matches_that_it_leaves_out():
    for _ in range(5):
        start()
    page = moderator().get("/moderation/?name=north", follow=True).text
    assert "All their matches" in page


def test_the_lobby_counts_the_declined_challenges_that_it_leaves_out():
    for name in FIVE[:4]:
        match = challenges.challenge(get_game("soluna"), player("north"), player(name), Terms())
        challenges.decline(match.code, player(name))
    assert "1 more is not shown." in client_of("north").get("/").text


def test_a_long_chat_says_that_it_is_cut():
    match, north, note = start(), client_of("north"), "Only the latest 2 messages are shown."
    for said in range(1, 4):
        Message.objects.create(match=match, author=player("south"), text="Hello")
        assert (note in north.get(match.get_absolute_url()).text) == (said > 2)


def test_matches_that_changed_at_one_moment_keep_one_order(time):
    pairs = [("south", "north"), ("north", "south"), ("south", "north")]
    keys = [start("yellowhouse", names=names).pk for names in pairs]
    assert listing.own_keys(player("north").pk) == keys
    assert [match.pk for match, _ in listing.watchable(None, 3)] == keys[::-1]
