from html import unescape

import pytest

from boardgames.matches.models import Match
from boardgames.matches.storage import snapshots
from games import coaching
from tests.playing import client_of, fresh, move

pytestmark = pytest.mark.django_db

POSITIONS = {
    "soluna": "SM2-T.C-S3-.-M2C2- p1 2-1 to4",
    "teatime": "Hc-q.pM-C.RAPm held-R.hr p2 round1 deck-H8C8R7Q9P8M8",
    "yellowhouse": "M2I3P3S2.M3I2P3S3 p2 levels2222 trick-M played-MS.I gave-MI.PS",
}


@pytest.mark.parametrize("slug", POSITIONS)
def test_a_hint_tells_only_its_asker_why_and_only_until_they_move(slug, bots_think, client):
    north = client_of("north")
    url = north.post(f"/games/{slug}/tables/", {"position": POSITIONS[slug], "bot": 1}).url
    north.post(f"{url}hint/")
    bots_think()
    match = Match.objects.get()
    [seat], [hint] = match.to_move, match.hints.values()
    notes = coaching.reason_for(slug, snapshots.position_of(match).view(seat), hint)
    names = [one.name for one in match.seated]
    reason = " ".join(coaching.say(match.game, note, names, seat) for note in notes)
    shown = north.get(url).text.partition('id="hint-reason">')[2].partition("<")[0]
    assert unescape(shown) == reason != ""
    assert "hint-reason" not in client.get(url).text
    move(fresh(match))
    bots_think()
    assert "hint-reason" not in north.get(url).text
