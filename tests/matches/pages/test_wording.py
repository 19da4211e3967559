import pytest

from boardgames.matches import finishing
from boardgames.matches.pages import wording
from tests.playing import move, player, start

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("rated", "moves", "note"),
    [(True, 1, " Unrated, as not everyone had moved."), (True, 2, ""), (False, 1, "")],
)
def test_the_result_says_why_a_rated_match_changed_no_rating(rated, moves, note):
    match = start(rated=rated)
    for _ in range(moves):
        match = move(match)
    scene = finishing.resign(match.code, player("north"))
    assert wording.how_it_ended(scene) == f"north resigned.{note}"
