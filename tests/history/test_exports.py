import csv

import pytest
from asgiref.sync import async_to_sync

from boardgames.history import exports
from boardgames.matches import finishing
from games.record import read_record
from tests.playing import client_of, player, start

# An export reads on a thread of its own, which sees only what is committed.
pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def chunks(response):
    return [chunk async for chunk in response.streaming_content]


def rows(response):
    return list(csv.DictReader(b"".join(chunks(response)).decode("utf-8-sig").splitlines()))


def test_csv_follows_the_filters_hides_link_only_matches_and_keeps_names_as_text(client, finished):
    public = finished("north", "1e5", rated=True)
    private = finished(listed=False)
    finished("south", "north")
    url = "/players/north/matches.csv?result=win"
    [row] = rows(client.get(url))
    assert (row["id"], row["result"], row["opponents"]) == (public.code, "win", "'1e5")
    assert int(row["rating_change"]) > 0
    assert [row["id"] for row in rows(client_of("north").get(url))] == [private.code, public.code]


def test_records_come_a_batch_at_a_time_and_replay(client, finished, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 2)
    codes = [finished(slug=slug).code for slug in ("soluna", "teatime", "yellowhouse")]
    sent = chunks(client.get("/players/north/matches.jsonl"))
    assert [chunk.count(b"\n") for chunk in sent] == [2, 1]
    records = [read_record(line) for line in b"".join(sent).splitlines()]
    assert [record.extra["id"] for record in records] == codes[::-1]


def test_exports_are_limited_for_each_visitor_and_junk_is_refused(client):
    player("north")
    url = "/players/north/matches.csv"
    assert client.get(f"{url}?game=chess").status_code == 400
    statuses = [client.get(url).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert client_of("south").get(url).status_code == 200


def test_a_row_keeps_its_cells_where_semicolons_separate_too(client):
    finishing.resign(start("teatime", 3).code, player("south"))
    text = b"".join(chunks(client.get("/players/north/matches.csv"))).decode("utf-8-sig")
    assert ',"\'south; east","30; 30",' in text
    headings, row = csv.reader(text.replace(";", ",").splitlines())
    assert len(row) == len(headings)
