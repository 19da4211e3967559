import pytest

from boardgames.accounts import guests
from boardgames.history import ledger
from boardgames.history.models import ANYONE, BOTS, Entry, Tally
from boardgames.matches import finishing
from boardgames.matches.models import Result
from tests.playing import fresh, play_out, player, start

pytestmark = pytest.mark.django_db


def tally(name, against=ANYONE):
    return Tally.objects.get(user=player(name), against=against)


def test_an_annulled_loss_leaves_the_results_and_joins_two_streaks(finished, listed):
    finished()
    loss = finished("south", "north")
    finished()
    assert (str(tally("north")), tally("north").best_streak) == ("2-0-1", 1)
    loss.seats.update(result=Result.NONE, rank=None)
    for _ in range(2):
        ledger.refresh(loss)
        assert (str(tally("north")), tally("north").best_streak) == ("2-0-0", 2)
        assert str(tally("south", player("north").pk)) == "0-0-2"
        assert listed("/players/north/matches/?result=none") == [loss.code]


def test_a_profile_survives_the_annulment_of_its_only_match(client, finished):
    match = finished()
    match.seats.update(result=Result.NONE, rank=None)
    ledger.refresh(match)
    assert client.get("/players/north/").context["standings"] == []


def test_a_merged_guest_brings_their_results_and_their_opponents_records(finished):
    finished("north", "south")
    finished("visitor", "south")
    guest = player("visitor")
    guests.merge(guest, player("north"))
    assert (str(tally("north")), tally("north").streak) == ("2-0-0", 2)
    assert str(tally("south", player("north").pk)) == "0-0-2"


def test_at_a_table_of_four_each_pair_is_counted_by_rank():
    match = play_out(start("teatime", 4))
    for seat in match.seated:
        for other in set(match.seated) - {seat}:
            pair = tally(seat.name, other.user_id)
            assert (pair.wins, pair.losses) == (seat.rank < other.rank, seat.rank > other.rank)
            assert pair.matches == 1


def test_a_match_against_a_bot_is_listed_but_counted_apart(listed):
    match = start()
    match.seats.filter(user=player("south")).update(user=None, bot_level=1)
    finishing.resign(match.code, player("north"))
    assert str(tally("north", BOTS)) == "0-0-1"
    assert not Tally.objects.filter(against=ANYONE).exists()
    assert listed("/players/north/matches/") == [match.code]
    assert listed("/players/north/matches/?opponent=Bot") == [match.code]


def test_entering_a_match_takes_four_queries(django_assert_num_queries):
    match = start("teatime", 4)
    finishing.resign(match.code, player("north"))
    match = fresh(match)
    assert len(match.seated) == 4
    Entry.objects.all().delete()
    with django_assert_num_queries(4):
        ledger.enter(match)
