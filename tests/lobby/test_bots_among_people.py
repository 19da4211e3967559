"""People find bot accounts, and are not crowded out by them."""

import csv
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.accounts.models import FOR_GOOD, Policy, User
from boardgames.club import months
from boardgames.history import exports
from boardgames.history.search import history_of, recent_matches
from boardgames.lobby import blocking, challenges, listing, people, tables
from boardgames.lobby.pages import people_views
from boardgames.matches import finishing
from boardgames.matches.changing import locked
from boardgames.matches.models import Presence
from boardgames.matches.reliability import reliability_of
from boardgames.matches.scene import Scene
from boardgames.matches.storage.records import record_of
from boardgames.notifications.match_kinds import QUEUE_CLOSED
from boardgames.notifications.models import Notification
from boardgames.notifications.notifying import notify_all
from boardgames.replays import uploading
from boardgames.replays.replay import Replay
from boardgames.reviews.models import Review
from games.registry import get_game
from tests.playing import bot_account, client_of, fresh, move, open_table, player, start

pytestmark = pytest.mark.django_db

LINKED_FROM = ("/", "/games/soluna/")


@pytest.fixture
def robby():
    return bot_account()


@pytest.fixture
def played(django_capture_on_commit_callbacks):
    def play(*names):
        with django_capture_on_commit_callbacks(execute=True):
            match = move(move(start(names=names)))
            finishing.resign(match.code, player(names[1]))
        return fresh(match)

    return play


def come_online(user):
    until = timezone.now() + timedelta(minutes=1)
    Presence.objects.create(user=user, place="elsewhere", until=until)


def listed(client, query=""):
    return re.findall(r'id="bot-\d+" href="/players/(\w+)/"', client.get(f"/bots/{query}").text)


def test_the_list_puts_bots_that_are_online_first_and_is_paged(client, robby, monkeypatch):
    monkeypatch.setattr(people_views, "_BOTS_SHOWN", 2)
    bot_account("ada")
    come_online(bot_account("zed"))
    assert (listed(client), listed(client, "?page=2")) == (["zed", "ada"], ["robby"])
    page = client.get("/bots/?game=teatime").text
    assert "Run by maker" in page
    assert 'href="/games/teatime/?challenge=zed#new-table"' in page
    assert "1 is online" in client.get("/").text


def test_the_list_leaves_out_bots_that_cannot_be_challenged(robby):
    User.objects.filter(pk=bot_account("outcast", "south").pk).update(banned_until=FOR_GOOD)
    assert listed(client_of("north")) == ["robby"]
    blocking.block(player("north"), robby.owner)
    assert listed(client_of("north")) == []


@pytest.mark.parametrize("path", LINKED_FROM)
def test_the_way_to_the_list_shows_only_when_it_has_a_bot(client, path):
    def links():
        return ['href="/bots/' in one.get(path).text for one in (client, client_of("north"))]

    assert links() == [False, False]
    bot_account()
    assert links() == [True, True]
    Policy(api_allowed=False).save()
    assert links() == [False, False]
    assert "switched off" in client.get("/bots/").text


def test_a_challenger_is_told_when_a_bot_is_offline(robby):
    table = challenges.challenge(get_game("soluna"), player("north"), robby, tables.Terms())
    paths = "/players/robby/challenge/", "/games/soluna/?challenge=Robby", table.get_absolute_url()
    north = client_of("north")
    assert all("robby [bot] is offline" in north.get(path).text for path in paths)
    come_online(robby)
    assert not any("is offline" in north.get(path).text for path in paths)


def test_the_challenge_form_offers_no_rated_match_against_a_bot(robby):
    north = client_of("north")
    assert 'name="rated"' in north.get("/games/soluna/?challenge=maker").text
    assert 'name="rated"' not in north.get("/games/soluna/?challenge=robby").text
    answer = north.post("/games/soluna/tables/", {"opponent": "robby", "rated": "on"})
    assert "can play only casual matches" in answer.text
    assert not robby.invitations.exists()


def test_profiles_link_a_bot_and_its_owner(client, robby):
    assert 'href="/players/maker/">Run by maker' in client.get("/players/robby/").text
    assert 'href="/players/robby/"' in client.get("/players/maker/").text


def test_a_locked_match_knows_its_labels_with_no_query(robby, django_assert_num_queries):
    with locked(start(names=("north", "robby")).code) as match, django_assert_num_queries(0):
        assert Scene.of(match, now=0).names == ("north", "robby [bot]")


def test_exports_keep_the_name_and_say_which_seat_is_a_bot(robby, played):
    match = played("north", "robby")
    [row] = csv.DictReader([exports.csv_rows([match], player("north"))], exports.COLUMNS)
    assert row["opponents"] == row["bot_accounts"] == "'robby"
    record = record_of(match)
    assert (record.players, record.extra["bot_accounts"]) == (("north", "robby"), [1])
    assert Replay.of_upload(uploading.keep(record)).names == ("north", "robby [bot]")
    assert "bot_accounts" not in record_of(played("north", "south")).extra


def test_a_match_with_a_bot_is_in_history_and_counts_for_no_standing(robby, played):
    north, match = player("north"), played("north", "robby")
    played("robby", "north")
    assert history_of(north, north).count() == 2
    assert not match.is_practice
    assert months.table(months.this_month()) == []
    assert reliability_of(north.pk).matches == reliability_of(robby.pk).matches == 0


def test_a_bot_is_no_member_and_is_kept_no_notice(robby, played):
    come_online(robby)
    assert robby not in User.objects.members()
    assert not people.players_online(None)
    challenges.challenge(get_game("soluna"), player("north"), robby, tables.Terms())
    played("robby", "north")
    notify_all([robby.pk, robby.owner_id], QUEUE_CLOSED, "key", {"slug": "soluna"})
    assert not Notification.objects.filter(user=robby).exists()
    assert Notification.objects.filter(user=robby.owner).exists()


def test_matches_among_bots_alone_are_neither_recent_nor_queued_for_review(robby, played):
    bot_account("ada")
    with_a_person = played("north", "robby")
    played("ada", "robby")
    assert list(recent_matches()) == [with_a_person]
    assert [review.match for review in Review.objects.all()] == [with_a_person]


def test_people_come_first_in_the_lobbys_lists(robby):
    bot_account("ada")
    watched = [start(names=("north", "robby")), start(names=("ada", "robby"))]
    assert list(listing.matches_to_watch(None)) == watched
    assert [match for match, _ in listing.watchable(None, 5)] == watched
    bot_account("other", "south")
    for host in ("north", "north", "other", "ada", "robby"):
        open_table(host=host)
    hosts = [table.host.username for table in listing.waiting_tables()]
    assert hosts == ["north", "north", "robby", "other", "ada"]


def test_nobody_is_asked_to_offer_a_bot_what_it_cannot_answer(robby):
    pages = {
        rival: client_of("north").get(start(names=("north", rival)).get_absolute_url()).text
        for rival in ("south", "robby")
    }
    assert [rival for rival, page in pages.items() if "Offer to cancel" in page] == ["south"]


def test_a_bots_opponent_is_told_that_programs_are_switched_off(robby):
    board = start(names=("north", "robby")).get_absolute_url()
    for allowed in (True, False):
        Policy(api_allowed=allowed).save()
        for path in (board, "/players/robby/challenge/"):
            told = "robby [bot] cannot play, as programs" in client_of("north").get(path).text
            assert told != allowed, path


def test_a_bots_profile_lets_its_owner_manage_it_and_others_report_it(robby):
    for name, is_owner in ((robby.owner.username, True), ("stranger", False)):
        page = client_of(name).get(robby.get_absolute_url()).text
        assert (">Manage<" in page, ">Report<" in page) == (is_owner, not is_owner)
