import pytest

from boardgames.history.chart import chart_of
from boardgames.history.models import ANYONE, Tally
from boardgames.lobby import withdrawing
from boardgames.matches import annulling, finishing
from boardgames.ratings.models import Rating
from boardgames.web.refusals import Outdated
from tests.playing import fresh, open_table, player
from tests.ratings.test_rating import rated

pytestmark = pytest.mark.django_db


def standing(match):
    rating = Rating.objects.of(player("north").pk, match.slug)
    wins = Tally.objects.get(user=player("north"), against=ANYONE).wins
    seat = fresh(match).seated[0]
    return rating.points, rating.matches, rating.changes.count(), wins, seat.result


def test_annulling_takes_back_the_stored_change_and_can_be_undone():
    first, second = rated(), rated()
    for match in (first, second):
        finishing.resign(match.code, player("south"))
    before = standing(first)

    annulling.set_annulled(first.code, True)
    assert standing(first) == (pytest.approx(before[0] - 79, abs=1), 1, 1, 1, "none")
    with pytest.raises(Outdated):
        annulling.set_annulled(first.code, True)

    annulling.set_annulled(first.code, False)
    assert standing(first) == before
    assert fresh(first).seated[0].rating_change == 79


def test_a_withdrawn_player_forfeits_and_their_tables_close():
    match, table = rated(), open_table(host="south")
    withdrawing.from_everything(player("south"))
    assert [seat.result for seat in fresh(match).seated] == ["win", "loss"]
    assert fresh(table).status == "cancelled"


def test_the_chart_ends_at_the_rating_after_an_earlier_match_is_annulled():
    matches = [rated() for _ in range(3)]
    for match, loser in zip(matches, ["south", "north", "south"], strict=True):
        finishing.resign(match.code, player(loser))
    annulling.set_annulled(matches[0].code, True)
    rating = Rating.objects.get(user=player("north"))
    assert (rating.points, chart_of(rating).values) == (1484, [1500, 1409, 1484])
