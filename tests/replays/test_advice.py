import pytest

from boardgames.history.exports import record_lines
from tests.playing import play_out, player, start

pytestmark = pytest.mark.django_db


def test_an_export_is_sent_back_for_one_of_its_lines(client):
    export = record_lines([play_out(start("teatime"))] * 2, player("north"))
    assert "Paste just one of its lines." in client.post("/replays/", {"text": export}).text
    assert client.post("/replays/", {"text": export.splitlines()[1]}).status_code == 302


@pytest.mark.parametrize("text", [" https://games.test/matches/abc/\n", "games.test/matches/abc/"])
def test_an_address_is_not_taken_for_a_broken_record(client, text):
    assert "That is an address" in client.post("/replays/", {"text": text}).text
