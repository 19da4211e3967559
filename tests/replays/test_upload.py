import html
import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from boardgames.replays import uploading
from boardgames.replays.due import clear_old_uploads
from boardgames.replays.models import Upload
from games.record import RecordRefused, read_record
from tests.playing import player

pytestmark = pytest.mark.django_db

VECTORS = Path(__file__).parents[1] / "vectors"
RECORD = {
    "format": 1,
    "game": "soluna",
    "players": ["north", "south"],
    "first": 0,
    "events": [{"deal": "SSSMMMTTTCCC"}, {"seat": 0, "move": "a>b"}],
}


def paste(client, **changes):
    return client.post("/replays/", {"text": json.dumps(RECORD | changes)}, follow=True)


def file(data):
    return SimpleUploadedFile("match.json", data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_unfinished_record_replays_from_a_file(client, encoding):
    sent = client.post("/replays/", {"file": file(json.dumps(RECORD).encode(encoding))})
    page = client.get(sent.url, {"event": 2}).text
    assert "Step 2 of 2" in page
    assert "The record stops here." in page


def test_a_record_with_no_events_says_so(client):
    page = paste(client, events=[])
    assert page.status_code == 200
    assert "no deal or move yet" in page.text


def test_each_refusal_is_the_readers_sentence_with_its_event(client):
    for line in (VECTORS / "refused.jsonl").read_text().splitlines():
        vector = json.loads(line)
        text = json.dumps(vector["record"])
        with pytest.raises(RecordRefused) as refused:
            read_record(text.encode())
        page = client.post("/replays/", {"text": text})
        where = f"Event {vector['event']}: " if vector.get("event") else ""
        assert page.status_code == 400
        assert where + refused.value.message in html.unescape(page.text)
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("data", "text", "message"),
    [
        (None, " ", "Choose a file"),
        (b"{}", "{}", "not both"),
        (b"", "", "The record is empty"),
        (b"\x89PNG\0", "", "not UTF-8"),
        (None, "{\0}", "Null characters"),
        (None, "\n\n{,", "line 3"),
        pytest.param(b" " * 2**20 + b"{}", "", "too large", id="large"),
    ],
)
def test_bad_input_is_told_its_cause(client, data, text, message):
    page = client.post("/replays/", {"text": text} | ({} if data is None else {"file": file(data)}))
    assert page.status_code == 400
    assert message in page.text


def test_names_are_text_and_never_links(client):
    player("north")
    page = paste(client, players=["north", "<i>\0\u202ex</i>"]).text
    assert "/players/north/" not in page
    assert '<span class="seat-name">&lt;i&gt;x&lt;/i&gt;</span>' in page
    assert "<i>x" not in page


def test_blank_and_long_names_are_made_fit_to_show(client):
    page = paste(client, players=[" ", "w" * 200]).text
    assert ">Player 1<" in page
    assert f">{'w' * 29}…<" in page


def test_extra_keys_are_not_stored(client):
    paste(client, padding="x" * 100_000)
    assert len(Upload.objects.get().record) < 200


def test_an_upload_lasts_a_day_and_is_then_cleared_away(client, time):
    paste(client)
    url = Upload.objects.get().get_absolute_url()
    time.passes(hours=23)
    clear_old_uploads(timezone.now())
    assert client.get(url).status_code == 200
    time.passes(hours=1)
    assert client.get(url).status_code == 404
    clear_old_uploads(timezone.now())
    assert not Upload.objects.exists()


def test_the_site_keeps_only_so_many(client, monkeypatch):
    monkeypatch.setattr(uploading, "MOST_KEPT", 1)
    paste(client)
    assert "no room" in paste(client).text
    assert Upload.objects.count() == 1


def test_an_address_has_120_tries_an_hour(client):
    statuses = [client.post("/replays/").status_code for _ in range(121)]
    assert statuses == [400] * 120 + [429]
