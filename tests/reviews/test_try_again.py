import pytest

from boardgames.bots import practice
from boardgames.matches import finishing
from tests.playing import client_of, fresh, move, player
from tests.reviews.conftest import replay_of, resigned, reviewed

pytestmark = pytest.mark.django_db


def test_copied_moves_are_neither_blamed_nor_counted():
    east = player("east")
    match = move(fresh(practice.try_again(practice.opening_of(resigned(), 5), east, 1)))
    finishing.resign(match.code, east)
    review = reviewed(fresh(match))
    for judgement in review.judgements.all():
        judgement.better = match.events.get(number=judgement.event).text
        judgement.save()
    page = client_of(east).get(replay_of(match), {"event": 4}).text
    assert "This step was copied from the original match." in page
    assert "The review found 1 mistake of yours." in page
    assert [event for event in range(2, 7) if f'id="turn-{event}"' in page] == [6]
