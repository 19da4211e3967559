import pytest

from boardgames.matches import finishing
from tests.playing import client_of, player, start

pytestmark = pytest.mark.django_db


def test_a_profile_lists_results_and_keeps_link_only_matches_to_its_owner(client):
    public, private = start(), start(listed=False)
    for match in (public, private):
        finishing.resign(match.code, player("south"))
    page = client.get("/players/NORTH/").text
    assert public.code in page
    assert "Won" in page
    assert private.code not in page
    assert private.code in client_of("north").get("/players/north/").text


def test_an_unknown_player_is_not_found(client):
    assert client.get("/players/nobody/").status_code == 404
    assert client.get("/players/%00/").status_code == 404
