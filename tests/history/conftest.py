import pytest

from boardgames.matches import finishing
from boardgames.matches.models import Match
from tests.playing import fresh, move, player, start


@pytest.fixture
def finished():
    """Ends a match in which all have moved, by the loser's resignation."""

    def finish(winner="north", loser="south", slug="soluna", **terms):
        match = start(slug, names=(winner, loser), **terms)
        while not all(match.moves_made):
            match = move(match)
        finishing.resign(match.code, player(loser))
        return fresh(match)

    return finish


@pytest.fixture
def listed(client):
    """The codes of the matches that a page links to, in order."""

    def codes(url, visitor=client):
        response = visitor.get(url)
        assert response.status_code == 200
        shown = [
            code for code in Match.objects.values_list("code", flat=True) if code in response.text
        ]
        return sorted(shown, key=response.text.index)

    return codes
