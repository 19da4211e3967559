"""A tournament's chat is under the same blocks, limits and moderation as a table's."""

import json

import pytest
from django.test import Client

from boardgames.accounts.models import Block, Policy
from boardgames.chat import reading, talking
from boardgames.chat.models import Message
from boardgames.moderation import reporting
from boardgames.moderation.models import Report
from boardgames.web.refusals import Invalid
from tests.playing import client_of, player, start
from tests.script import Script
from tests.tournaments.events import Event


@pytest.fixture
def event(db):
    return Event()


def reads(event, name):
    return (client_of(name) if isinstance(name, str) else name).get(event.url).text


def test_entrants_and_the_organiser_read_it_and_nobody_else(event):
    event.post("invite", player=player("teal").username)
    event.post("chat", "north", text="Tea at five")
    assert all("Tea at five" in reads(event, name) for name in ("south", "host"))
    assert not any("Tea at five" in reads(event, one) for one in ("teal", "plum", Client()))
    assert "Tea at five" not in reads(Event(), "south")
    assert event.refused("chat", 403, "teal", text="Me too") == "not_in_room"
    with pytest.raises(Invalid):
        reporting.about_message(player("teal"), Message.objects.get().pk)


def test_a_guest_sends_and_sees_only_phrases(event):
    guest = Client()
    event.post("join", guest, nickname="Ada")
    event.post("chat", "north", text="Tea at five")
    event.post("chat", guest, phrase="luck")
    assert event.refused("chat", 403, guest, text="Hello") == "phrases_only"
    assert "Tea at five" not in reads(event, guest)
    assert 'data-author="Ada"' in reads(event, "north")


def test_a_block_parts_two_players_even_if_one_comes_later(event):
    Block.objects.create(blocker=player("north"), blocked=player("teal"))
    event.post("chat", "north", text="From north")
    event.post("join", "teal")
    event.post("chat", "teal", text="From teal")
    assert "From north" not in reads(event, "teal")
    assert "From teal" not in reads(event, "north")
    assert all(words in reads(event, "south") for words in ("From north", "From teal"))


def test_whoever_is_removed_can_report_what_they_read_and_nothing_later(event):
    event.post("chat", "host", text="Before")
    event.post("remove", entrant=event.entrant("north").id)
    event.post("chat", "host", text="After")
    assert [line.text for line in reading.ever_shown_to(player("north"))] == ["Before"]
    assert event.refused("chat", 403, "north", text="Hello") == "not_in_room"


def test_a_report_quotes_this_chat_alone_and_leads_back_to_it(event):
    Event().post("chat", "north", text="Elsewhere")
    event.post("chat", "east", text="Hello")
    event.post("chat", "north", text="Rude")
    url = f"/report/?message={Message.objects.last().pk}"
    assert url in reads(event, "south")
    assert client_of("south").post(url, {"category": "abuse"}).url == event.url
    assert [line["text"] for line in Report.objects.get().evidence["chat"]] == ["Hello", "Rude"]


def test_a_hidden_message_goes_for_everyone(event):
    event.post("chat", "north", text="Rude words")
    talking.set_hidden(Message.objects.get(), True)
    assert "Rude words" not in reads(event, "south")


def test_a_watched_word_raises_a_case(event):
    Policy.objects.update_or_create(pk=1, defaults={"watched_words": "turnip"})
    Policy.forget()
    event.post("chat", "north", text="You turnip")
    assert Report.objects.get().evidence["chat"][0]["text"] == "You turnip"


def test_messages_here_and_at_tables_share_one_limit(event):
    match = start()
    for _ in range(talking.MAX_A_BURST):
        talking.say(match.code, player("north"), phrase="hello")
    refused = event.post("chat", "north", 429, text="Kept for later")
    assert 'value="Kept for later"' in refused.text


def test_chat_can_be_switched_off_and_on_from_here(event):
    event.post("chat", "south", text="Tea at five")
    event.post("chat", "north", switch="off")
    assert "Tea at five" not in reads(event, "north")
    event.post("chat", "north", switch="on")
    assert "Tea at five" in reads(event, "north")


def test_its_socket_says_that_something_was_said_and_never_what(site):
    host = Script(site, "host")
    path = host.post("/tournaments/", name="Friday", game="soluna").location
    with host.socket(path) as socket:
        host.post(f"{path}chat/", text="Tea at five")
        while (heard := json.loads(socket.recv(timeout=10)))["kind"] != "said":
            pass
    assert heard == {"kind": "said"}
