import pytest
from django.test import Client
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.lobby import due, seeking
from boardgames.lobby.models import Seek
from boardgames.matches import calls
from boardgames.matches.models import Ending, Match, Presence, Seat, Status
from boardgames.matches.pace import Pace
from boardgames.ratings.models import Rating
from games.registry import get_game
from tests.playing import at_once, client_of, player

pytestmark = pytest.mark.django_db


def seek(name, points=1500, slug="soluna", pace="180+2"):
    Rating.objects.get_or_create(user=player(name), slug=slug, points=points)
    return seeking.enter(get_game(slug), player(name), Pace.read(pace))


def wait(time, seconds, *seeks):
    """These players' pages ask for news, and then the worker runs."""
    time.passes(seconds)
    for one in seeks:
        seeking.stay(one.pk, one.user_id)
    due.pair_up(timezone.now())


def pairs():
    return [{seat.name for seat in match.seated} for match in Match.objects.all()]


def test_the_nearest_ratings_meet_first(time):
    wait(time, 1, seek("north", 1500), seek("south", 1590), seek("east", 1560))
    assert pairs() == [{"south", "east"}]
    match = Match.objects.get()
    assert (match.status, match.pace_text, match.rated) == (Status.PLAYING, "180+2", True)


def test_the_reach_widens_as_both_wait(time):
    seeks = seek("north", 1500), seek("south", 1900)
    wait(time, 14, *seeks)
    assert pairs() == []
    wait(time, 2, *seeks)
    assert pairs() == [{"north", "south"}]


def test_games_paces_and_guests_are_kept_apart(time):
    for name in ("wanderer", "rambler"):
        User.objects.create_user(name, is_guest=True)
    apart = seek("north"), seek("south", slug="teatime"), seek("east", pace="1d")
    wait(time, 1, *apart, seek("wanderer"), seek("rambler"))
    assert pairs() == [{"wanderer", "rambler"}]
    assert not Match.objects.get().rated


def test_a_player_has_one_place(time):
    wait(time, 1, seek("north"), seek("north"))
    assert (Seek.objects.count(), pairs()) == (1, [])


def test_a_browser_that_died_is_never_paired_and_loses_its_place(time):
    wait(time, 1, seek("north"))
    south = seek("south")
    wait(time, 1, south)
    wait(time, 10, south)
    assert (list(Seek.objects.all()), pairs()) == ([south], [])


@pytest.mark.parametrize("says_so", [True, False])
def test_a_player_who_is_paired_as_they_leave_is_not_punished(time, says_so):
    north, south = seek("north"), seek("south")
    wait(time, 1, north, south)
    if says_so:
        seeking.leave(north.pk, north.user_id)
    wait(time, 0 if says_so else 11, south)
    assert Match.objects.values_list("ending", "rated").get() == (Ending.ABORTED, False)
    assert not Seat.objects.filter(walked_away=True)


def test_leaving_the_queue_is_no_way_out_of_a_match_that_was_seen(time):
    north = seek("north")
    wait(time, 1, north, seek("south"))
    time.passes(1)
    Presence.objects.create(user=north.user, place=Match.objects.get().code, until=timezone.now())
    seeking.leave(north.pk, north.user_id)
    assert Match.objects.get().status == Status.PLAYING


@pytest.mark.django_db(transaction=True)
def test_workers_that_race_make_each_pair_once():
    for name in ("north", "south", "east", "west"):
        seek(name)
    Seek.objects.update(seen_at=timezone.now())
    at_once(*[lambda: due.pair_up(timezone.now())] * 4)
    assert sorted(map(sorted, pairs())) == [["east", "west"], ["north", "south"]]


def test_plain_forms_lead_visitors_through_a_nickname_to_their_match(time):
    pages = []
    for name in ("wanderer", "rambler"):
        client, path = Client(), "/games/soluna/pairing/"
        assert "Your nickname" in client.post(path, {"pace": "1d"}).text
        pages.append((client, client.post(path, {"pace": "1d", "nickname": name}).url))
    time.passes(3)
    assert all('http-equiv="refresh"' in client.get(url).text for client, url in pages)
    due.pair_up(timezone.now())
    assert {client.get(url).url for client, url in pages} == {
        Match.objects.get().get_absolute_url()
    }


def test_nobody_else_can_end_a_search():
    client_of("south").post(f"/pairing/{seek('north').pk}/leave/")
    assert Seek.objects.count() == 1


def test_bad_requests_are_answered_plainly():
    client = client_of("north")
    assert client.post("/games/soluna/pairing/", {"pace": "soon"}).status_code == 422
    assert client.post("/games/soluna/pairing/").status_code == 422
    assert client.get(f"/pairing/{'9' * 30}/").url == "/"


def told_of_a_match(time):
    """North's page has asked, and the answer that named the match was lost."""
    north, client = seek("north"), client_of("north")
    wait(time, 1, north, south := seek("south"))
    client_of("south").get(south.get_absolute_url(), follow=True)
    client.get(north.get_absolute_url())
    return client, north.get_absolute_url(), Match.objects.get().get_absolute_url()


def test_the_answer_that_names_the_match_can_be_lost(time):
    client, place, match = told_of_a_match(time)
    wait(time, 12)
    assert client.get(place, headers={"Accept": "application/json"}).json() == {"go": match}
    page = client.get(place, follow=True)
    assert page.redirect_chain == [(match, 302)]
    assert "no longer waiting" not in page.text
    assert Match.objects.get().status == Status.PLAYING


def test_stopping_too_late_leads_to_the_match_until_it_has_been_seen(time):
    client, place, match = told_of_a_match(time)
    assert client.post(f"{place}leave/", follow=True).redirect_chain == [(match, 302)]
    assert client.post(f"{place}leave/").url == "/"


def test_a_match_that_the_call_bar_showed_outlasts_the_place(time):
    seeks = seek("north"), seek("south")
    wait(time, 1, *seeks)
    for one in seeks:
        calls.note_shown(one.user_id, [Match.objects.get().code])
    wait(time, 11)
    assert (Match.objects.get().status, Seek.objects.count()) == (Status.PLAYING, 0)
