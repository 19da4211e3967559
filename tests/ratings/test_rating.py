from datetime import timedelta
from functools import partial

import pytest
from django.db import IntegrityError
from django.urls import reverse
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.history import ledger
from boardgames.lobby import following, tables
from boardgames.matches import due, filing, finishing, playing
from boardgames.matches.changing import locked
from boardgames.matches.models import Match, Seat
from boardgames.matches.pages.drawing import draw_board
from boardgames.matches.scene import Scene
from boardgames.ratings import rating
from boardgames.ratings.models import Change, Rating, points_of
from tests.playing import (
    NAMES,
    at_once,
    client_of,
    fresh,
    move,
    open_table,
    play_out,
    player,
    resign_unfiled,
)

pytestmark = pytest.mark.django_db


def rated(slug="teatime", seats=2, **terms):
    match = open_table(slug, seats=seats, **terms)
    Match.objects.filter(pk=match.pk).update(rated=True)
    for name in NAMES[1:seats]:
        tables.join(match.code, player(name))
    match = fresh(match)
    while not all(match.moves_made):
        match = move(match)
    return match


def changes(match):
    return [seat.rating_change for seat in fresh(match).seated]


def test_a_first_win_moves_both_provisional_ratings_and_shows_at_the_end():
    match = rated()
    finishing.resign(match.code, player("south"))
    assert changes(match) == [79, -79]
    assert [str(r) for r in Rating.objects.order_by("user")] == ["1579?", "1421?"]
    assert "+79" in client_of("north").get(match.get_absolute_url()).text


def test_a_result_whose_rating_fails_stands_and_is_rated_once_by_the_worker(monkeypatch, time):
    match = rated()
    with monkeypatch.context() as broken:
        broken.setattr(rating, "MODEL", None)
        ended = finishing.resign(match.code, player("south"))
    assert (fresh(match).status, changes(match)) == ("over", [None, None])
    time.passes(2)
    for _ in range(2):
        due.file_endings(timezone.now())
    assert changes(match) == [79, -79]
    assert fresh(match).revision == ended.revision + 1


def test_four_players_gain_in_the_order_of_their_ranks():
    seats = sorted(play_out(rated(seats=4)).seated, key=lambda seat: seat.rank)
    gains = [seat.rating_change for seat in seats]
    assert gains == sorted(gains, reverse=True)
    assert gains[0] > 0 > gains[-1]


def test_those_who_share_a_win_gain_alike(monkeypatch):
    monkeypatch.setattr(finishing, "rank", lambda *_: [1, 3, 1])
    first, last, second = changes(play_out(rated(seats=3)))
    assert first == second > 0 > last


@pytest.mark.parametrize(
    ("ranks", "gains"),
    [
        ([1, 2, 3, 4], [84, 47, -9, -121]),
        ([1, 1, 3, 4], [65, 65, -9, -121]),
        ([1, 2, 2, 4], [84, 19, 19, -121]),
        ([3, 1, 3, 1], [-65, 65, -65, 65]),
        ([1, 1, 1, 1], [0, 0, 0, 0]),
    ],
)
def test_those_who_tie_share_the_gains_of_the_places_that_they_fill(monkeypatch, ranks, gains):
    monkeypatch.setattr(finishing, "rank", lambda *_: ranks)
    assert list(changes(play_out(rated(seats=4)))) == gains


def test_when_one_of_three_leaves_only_their_rating_changes():
    match = rated(seats=3)
    finishing.resign(match.code, player("south"))
    first, leaver, second = changes(match)
    assert (first, second) == (None, None)
    assert leaver < 0


def test_a_result_cannot_be_counted_twice():
    match = rated()
    finishing.resign(match.code, player("south"))
    with pytest.raises(IntegrityError):
        rating.rate(fresh(match))


@pytest.mark.django_db(transaction=True)
def test_two_matches_of_the_same_players_that_end_at_once_both_count():
    at_once(*(partial(finishing.resign, rated().code, player("south")) for _ in range(2)))
    for row in Rating.objects.all():
        assert row.matches == 2
        assert row.mu == pytest.approx(25 + sum(change.mu for change in row.changes.all()))


def test_a_match_with_a_guest_or_on_other_options_is_never_rated():
    assert not rated("soluna", options={"rounds_to_win": 1}).rated
    User.objects.filter(pk=player("north").pk).update(is_guest=True)
    assert not play_out(rated()).rated
    assert not Change.objects.exists()


@pytest.mark.parametrize("next_round", ["loser-starts", "loser-chooses"])
def test_soluna_is_rated_whichever_way_its_next_round_opens(next_round):
    assert rated("soluna", options={"next_round": next_round}).rated


def test_a_match_with_a_bot_is_never_rated():
    table = open_table()
    Seat.objects.create(match=table, number=1, bot_level=1)
    with locked(table.code) as match:
        match.rated = True
        playing.start(match)
    assert not fresh(table).rated


def test_a_leaderboard_lists_active_established_players_best_first(client):
    long_ago = timezone.now() - timedelta(days=31)
    for name, fields in {
        "second": {"points": 1600},
        "first": {"points": 1700},
        "newcomer": {"matches": 9},
        "absent": {"played_at": long_ago},
        "elsewhere": {"slug": "teatime"},
    }.items():
        Rating.objects.create(user=player(name), **{"slug": "soluna", "matches": 10, **fields})
    _, leaders, *_ = client.get("/leaderboards/").context["tables"][0]
    assert [leader.user.username for leader in leaders] == ["first", "second"]


@pytest.mark.parametrize("seats", [3, 4])
def test_leaving_costs_what_last_place_costs(seats):
    match = rated(seats=seats)
    finishing.resign(match.code, player("south"))
    newcomers = [Rating() for _ in range(seats)]
    last_mu, _ = rating.after_ranking(newcomers, range(1, seats + 1))[-1]
    assert changes(match)[1] == points_of(last_mu) - 1500 < -100


def test_a_banned_leader_is_neither_listed_nor_offered_for_a_challenge(client, time):
    cheat = player("cheat")
    Rating.objects.create(user=cheat, slug="soluna", matches=10)
    following.follow(player("north"), cheat)
    pages, north = ["/players/cheat/", reverse("lobby:online")], client_of("north")
    offer = reverse("lobby:challenge", args=["cheat"])
    User.objects.filter(pk=cheat.pk).update(banned_until=timezone.now() + timedelta(hours=1))
    assert not Rating.objects.leaders("soluna")
    assert [page for page in pages if offer in north.get(page).text] == []
    assert north.get(offer).url == "/players/cheat/"
    time.passes(hours=2)
    assert [row.user for row in Rating.objects.leaders("soluna")] == [cheat]
    assert [page for page in pages if offer in north.get(page).text] == pages


def test_a_late_rating_is_promised_until_it_comes():
    match, north = rated(), client_of("north")
    resign_unfiled(match, "south")
    ledger.follow(fresh(match))
    assert "Your rating will change soon." in north.get(match.get_absolute_url()).text
    assert "Rating not updated yet" in north.get("/players/north/").text
    due.file_endings(timezone.now() + timedelta(minutes=1))
    assert "will change soon" not in north.get(match.get_absolute_url()).text
    assert "Rating not updated yet" not in north.get("/players/north/").text


def test_a_board_that_its_ending_overtook_shows_no_rating_change_yet():
    match = rated()
    as_a_page_read_it = fresh(match)
    finishing.resign(match.code, player("north"))
    filing.file_away(match.code)
    assert "seat-change" in draw_board(Scene.with_whole_log(fresh(match)), None)
    assert "seat-change" not in draw_board(Scene.with_whole_log(as_a_page_read_it), None)
