import json

import pytest
from asgiref.sync import async_to_sync

from boardgames.matches.storage.records import record_of
from boardgames.privacy import downloading
from boardgames.reviews.models import Judgement, Review
from tests import playing


def text_for(player):
    return "".join(downloading.pieces(player))


def test_it_holds_what_is_the_players_own(life):
    data = json.loads(text_for(life.zelda))
    assert data["account"]["time_zone"] == "Asia/Tokyo"
    assert data["email_addresses"][0]["email"] == "hyrule@example.org"
    assert [message["text"] for message in data["chat"]] == ["my own words"]
    assert data["follows"] == [{"player": "south"}]
    assert [seat["status"] for seat in data["seats"]] == ["over", "playing", "waiting"]
    assert [change["match"] for change in data["rating_changes"]] == [life.over.code]
    assert data["sanctions"][0]["reason"] == "Not that name"
    assert data["appeals"][0]["text"] == "my appeal"
    assert [row["name"] for row in data["tournaments_entered"]] == ["Spring cup"]
    assert [row["games"] for row in data["tournaments_organised"]] == [["soluna"]]
    assert [row["action"] for row in data["actions_as_organiser"]] == ["invited"]
    assert data["records"] == [record_of(life.over).to_json()]


def test_it_holds_nothing_secret_or_of_other_peoples(life):
    text = text_for(life.zelda)
    deals = life.in_play.events.values_list("text", flat=True)
    assert deals
    others = ["Informer", "Warden", "a private note", "a complaint", "an answer"]
    assert [word for word in [life.zelda.password, life.key, *deals, *others] if word in text] == []


def test_only_the_players_own_moves_are_judged_in_it(life):
    review, _created = Review.objects.get_or_create(match=life.over)
    for seat in (0, 1):
        Judgement.objects.create(
            review=review, event=5 + seat, seat=seat, exact=True, before=1, after=0
        )
    judged = json.loads(text_for(life.zelda))["reviewed_moves"]
    assert [move["event"] for move in judged] == [5 + life.over.seat_of(life.zelda).number]


def test_batches_neither_lose_nor_repeat_a_row(life, monkeypatch):
    playing.play_out(playing.start(names=("Zelda", "east")))
    whole = text_for(life.zelda)
    monkeypatch.setattr(downloading, "ROWS_A_BATCH", 1)
    monkeypatch.setattr(downloading, "RECORDS_A_BATCH", 1)
    assert text_for(life.zelda) == whole


@pytest.mark.django_db(transaction=True)
def test_it_is_streamed_five_times_an_hour_and_only_to_its_player(client):
    async def read(response):
        return b"".join([piece async for piece in response])

    assert client.post("/privacy/download/").url.startswith("/accounts/login/")
    north = playing.client_of("north")
    first, *more = [north.post("/privacy/download/") for _ in range(6)]
    assert first["Content-Disposition"] == 'attachment; filename="north-data.json"'
    assert json.loads(async_to_sync(read)(first))["account"]["username"] == "north"
    assert [response.status_code for response in more] == [200, 200, 200, 200, 429]
    assert playing.client_of("south").post("/privacy/download/").status_code == 200
