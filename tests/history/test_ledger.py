from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import Q

from boardgames.accounts import guests
from boardgames.bots import practice
from boardgames.history import ledger
from boardgames.history.models import ANYONE, BOTS, Entry, Tally
from boardgames.matches import annulling, finishing
from boardgames.matches.models import Match, Result
from tests.playing import fresh, open_table, play_out, player, start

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


def test_history_is_filtered_by_a_bot_as_the_list_names_it(listed):
    codes = [open_table(bots=(level,)).code for level in (1, 2)]
    for code in codes:
        finishing.resign(code, player("north"))
    assert listed("/players/north/matches/?opponent=Bot-1") == codes[:1]
    assert listed("/players/north/matches/?opponent=bot-2c") == codes[1:]


def test_the_upgrade_takes_out_of_the_tallies_what_no_longer_counts(finished):
    won = finished(slug="teatime")
    practice.try_again(practice.opening_of(won, 1), player("north"), 1)
    finishing.resign(Match.objects.get(origin="position").code, player("north"))
    finishing.resign(start("teatime", 3).code, player("south"))
    annulling.set_annulled(finished(rated=True).code, True)

    def stored():
        return list(Entry.objects.order_by("pk").values()), [
            row for row in Tally.objects.order_by("pk").values() if any(map(row.get, ledger.COUNTS))
        ]

    wanted = stored()
    for entry in Entry.objects.all():  # As release 0.1.0 wrote them.
        entry.result, entry.rated = entry.match.seat_of(entry.user).result, entry.match.rated
        if entry.counts_as == "none" and not (entry.match.has_bots and entry.against == ANYONE):
            entry.counts_as = entry.result
        entry.save()
    ledger.recount_where(Q())
    assert stored() != wanted
    import_module("boardgames.history.migrations.0002_only_what_counts").correct(apps, None)
    assert stored() == wanted
