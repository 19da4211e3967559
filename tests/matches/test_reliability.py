"""The rule by which leaving a match counts, and its form as a query, agree."""

import pytest

from boardgames.matches import finishing, starting
from boardgames.matches.models import Origin
from boardgames.matches.reliability import finished_seats, leaving_counts
from boardgames.matches.starting import Terms
from games.registry import get_game
from tests.playing import bot_account, player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("opponent", "terms", "counts"),
    [
        (player, Terms(), True),
        (player, Terms(position="S6M6--.----.---- p1 1-1 to2"), False),
        (bot_account, Terms(), False),
        (None, Terms(bots=(1,)), False),
        (None, Terms(names=("Ann", "Ben")), False),
    ],
    ids=["people", "set position", "bot account", "the site's bot", "one device"],
)
def test_only_a_whole_match_between_people_counts(opponent, terms, counts):
    north = player("north")
    players = {0: north, 1: opponent("south")} if opponent else {0: north}
    origin = Origin.ONE_DEVICE if terms.names else Origin.TABLE
    match = starting.start(get_game("soluna"), players, terms, origin=origin, opener=0)
    scene = finishing.resign(match.code, north)
    assert leaving_counts(scene.sitters, from_position=scene.from_position) == counts
    assert match.seats.filter(walked_away=True).exists() == counts
    assert finished_seats(north.pk).exists() == counts
