import json
import re
from random import Random

import pytest
from django.test import Client

from boardgames.history.models import Tally
from boardgames.matches.models import Match
from boardgames.matches.outcome import Ending
from boardgames.matches.reliability import reliability_of
from boardgames.matches.scene import version_of
from boardgames.privacy.deleting import delete_account
from games.conclusion import concluded
from games.record import read_record
from tests.playing import client_of, fresh, legal_moves, player, start
from tests.script import Answer

pytestmark = pytest.mark.django_db


class Device:
    def __init__(self, slug="soluna", names=("Ada", "Aunt Rose/2"), client=None):
        self.client = client or client_of("north")
        fields = {"one_device": "1", "names": names, "rated": "on", "pace": "180+2"}
        self.url = self.client.post(f"/games/{slug}/tables/", fields).url

    @property
    def match(self):
        return Match.objects.get(code=self.url.split("/")[2])

    @property
    def page(self):
        return Answer(200, self.client.get(self.url).text, "")

    def post(self, action, **fields):
        return self.client.post(f"{self.url}{action}/", fields).status_code

    def move(self, random):
        if 'id="reveal"' in self.page.text:
            assert self.post("reveal") == 302
        page, match = self.page, self.match
        assert page.moves == legal_moves(match, min(match.to_move))
        assert self.post("move", move=random.choice(page.moves), version=page.version) == 302


@pytest.mark.parametrize(("slug", "seats"), [("soluna", 2), ("teatime", 4), ("yellowhouse", 2)])
def test_one_browser_plays_every_seat_and_the_match_counts_nowhere(
    slug, seats, django_capture_on_commit_callbacks
):
    names = ["Ada", "Aunt Rose/2", "Cleo", "Dan"][:seats]
    device, random = Device(slug, names), Random(1)
    while device.match.status == "playing":
        with django_capture_on_commit_callbacks(execute=True):
            device.move(random)
    match = device.match
    assert (match.rated, match.listed, match.pace_text) == (False, False, "untimed")
    assert not Tally.objects.exists()
    assert reliability_of(player("north").pk).matches == 0
    assert "You win" not in device.page.text
    assert "Review" in device.client.get(f"{device.url}replay/").text
    assert "One device" in device.client.get("/players/north/matches/").text

    record = read_record(device.client.get(f"{device.url}record.json").content)
    assert list(record.players) == names
    assert concluded(record.end(), record.extra).counts_for == []
    assert device.post("rematch") == 302
    assert [seat.name for seat in fresh(match).rematch.seated] == names


def test_a_hand_is_sent_only_between_asking_for_it_and_moving():
    device, random = Device("yellowhouse"), Random(2)
    for _ in range(6):
        match, covered = device.match, device.page.text
        mover = min(match.to_move)
        assert f"Pass the device to {match.seated[mover].name}" in covered
        for secret in ("yh-hand", 'id="move-form"'):
            assert secret not in covered
        assert device.post("reveal", version="outdated") == 409
        assert "yh-hand" not in device.page.text
        assert device.post("reveal", version=version_of(match, mover)) == 302
        assert "yh-hand" in device.page.text
        assert "yh-hand" not in Client().get(device.url).text
        assert "yh-hand" not in device.client.get(f"{device.url}earlier/").text
        assert log_of(device.page.text) == log_of(Client().get(device.url).text)
        device.move(random)


def log_of(page):
    return re.findall(r'<li value="\d+".*?</li>', page)


def test_a_move_counts_once_and_can_be_undone():
    device = Device()
    before = device.page
    move = {"move": before.moves[0], "version": before.version}
    assert [device.post("move", **move) for _ in range(2)] == [302, 409]
    assert device.post("take-back") == 302
    assert device.page.moves == before.moves
    assert device.post("take-back") == 409
    assert device.post("hint") == 403


def test_it_can_be_ended_and_is_cleared_away_when_left(time):
    stopped, resigned, left = Device(), Device(), Device()
    stopped.post("cancel")
    assert stopped.match.ending == Ending.AGREED
    mover = resigned.match.to_move[0]
    resigned.post("resign")
    assert resigned.match.leaver == mover
    left.move(Random(0))
    time.passes_with_the_worker(days=31)
    assert left.match.status == "over"
    assert not any(seat.walked_away for seat in left.match.seated)


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Ada"], "2"),
        (["Ada", "Ben", "Cleo"], "2"),
        (["Ada", " ADA "], "different name"),
        (["Ada", "B" * 31], "30 characters"),
    ],
)
def test_bad_names_are_refused_and_kept(client, names, cause):
    answer = client.post("/games/soluna/tables/", {"one_device": "1", "names": names})
    assert answer.status_code == 422
    assert cause in answer.context["device_form"].errors["names"][0]
    assert 'value="Ada"' in answer.text
    assert not Match.objects.exists()


def test_a_visitor_becomes_a_guest_and_others_can_only_watch():
    device = Device(client=Client(), names=["Ada", "", "Ben"])
    page = device.page
    move = {"move": page.moves[0], "version": page.version}
    assert client_of("south").post(f"{device.url}move/", move).status_code == 403
    assert client_of("north").post(f"{start().get_absolute_url()}reveal/").status_code == 403


def test_deleting_the_account_takes_the_names_along():
    device = Device()
    delete_account(player("north"))
    record = json.loads(Client().get(f"{device.url}record.json").content)
    assert record["players"] == ["#1", "#2"]
