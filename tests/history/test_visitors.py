import pytest

from boardgames.lobby import blocking
from boardgames.matches import finishing
from boardgames.privacy import deleting
from tests.notifications.telling import visit
from tests.playing import client_of, player, start

pytestmark = pytest.mark.django_db


def test_a_visitor_is_told_why_the_totals_exceed_the_list(client):
    finishing.resign(start(listed=False).code, player("south"))
    assert "totals include private matches" in client.get("/players/north/").text
    for path in ("/players/north/", "/players/north/matches/"):
        assert "north has finished no public match." in client.get(path).text
    assert 'href="/replays/"' in client_of("north").get("/players/north/matches/").text


def test_a_player_is_online_to_themselves_and_never_across_a_block():
    def online_to(reader):
        return "whereabouts online" in client_of(reader).get("/players/north/").text

    assert online_to("north")
    visit(player("north"), "lobby", minutes=1)
    blocking.block(player("north"), player("south"))
    blocking.block(player("west"), player("north"))
    assert [online_to(name) for name in ("east", "south", "west")] == [True, False, False]


def test_a_deleted_player_has_no_profile_in_any_case(client):
    gone = player("north")
    deleting.delete_account(gone)
    assert client.get(f"/players/Deleted-{gone.pk}/").url == f"/players/deleted-{gone.pk}/"
