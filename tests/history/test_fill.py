import pytest
from django.core.management import CommandError, call_command

from boardgames.history.models import ANYONE, Tally
from boardgames.matches import finishing
from boardgames.matches.models import Match, Seat
from boardgames.matches.storage import snapshots
from boardgames.matches.storage.records import record_of
from boardgames.ratings.models import START, Rating
from tests.playing import player

pytestmark = pytest.mark.django_db


def fill(**options):
    call_command("fill", **{"players": 5, "matches": 20, "pool": 6, "verbosity": 0, **options})


def test_filled_matches_replay_to_their_results_and_add_up(client):
    fill()
    assert Match.objects.count() == 20
    for match in Match.objects.all():
        end = record_of(match).end()
        assert end.over
        assert end.state == snapshots.position_of(match).state
        assert [seat.rank for seat in match.seated] == finishing.rank(end, None)
    assert client.get(match.get_absolute_url()).status_code == 200
    assert sum(t.matches for t in Tally.objects.filter(against=ANYONE)) == Seat.objects.count()
    assert Rating.objects.exists()
    for rating in Rating.objects.all():
        assert rating.points == START + sum(c.seat.rating_change for c in rating.changes.all())


def test_a_site_with_players_is_filled_only_by_force():
    real = player("sample-1")
    with pytest.raises(CommandError, match="already has players"):
        fill()
    assert not Match.objects.exists()
    fill(force=True)
    assert Match.objects.count() == 20
    assert not real.seats.exists()


def test_too_few_players_for_a_table_are_refused():
    with pytest.raises(CommandError, match="--players must be from 4"):
        fill(players=3)
