from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.translation import trans_real

from boardgames.accounts import guests
from boardgames.accounts.models import FOR_GOOD, Policy, User
from boardgames.chat import due, reading, talking
from boardgames.chat.models import MAX_LENGTH, Message
from boardgames.chat.signals import message_sent
from boardgames.lobby import blocking
from boardgames.matches import finishing
from boardgames.matches.live import sockets
from boardgames.web.refusals import TooMany
from tests.playing import HTMX, at_once, client_of, fresh, open_table, player, start

pytestmark = pytest.mark.django_db


def post(match, name, **fields):
    return client_of(name).post(f"/matches/{match.code}/chat/", fields)


def say(match, name, typed="", phrase=""):
    return talking.say(match.code, player(name), typed, phrase)


def page(match, name):
    return client_of(name).get(match.get_absolute_url()).text


def seen(match, name):
    return [message.in_words for message in reading.seen_by(player(name), fresh(match))]


def change(name, **fields):
    User.objects.filter(pk=player(name).pk).update(**fields)


@pytest.fixture
def told(monkeypatch):
    """The names of those whose pages were told, for each telling."""
    tellings = []

    def note(code, user_ids, kind):
        tellings.append({user.username for user in User.objects.filter(pk__in=user_ids)})

    monkeypatch.setattr(sockets, "tell_viewers", note)
    return tellings


def test_a_plain_form_sends_a_message_that_stays_text_and_can_be_reported():
    match = start()
    answer = post(match, "north", text="<b>hi</b> & {{ you }}")
    assert (answer.status_code, answer.url) == (302, f"/matches/{match.code}/#chat")
    report = f"/report/?message={Message.objects.get().pk}"
    assert "&lt;b&gt;hi&lt;/b&gt; &amp; {{ you }}" in page(match, "south")
    assert report in page(match, "south")
    assert report not in page(match, "north")


def test_an_onlooker_neither_chats_nor_reads():
    match = start()
    say(match, "north", "between us")
    assert post(match, "east", text="play a>b").status_code == 403
    assert "/accounts/login/" in Client().post(f"/matches/{match.code}/chat/").url
    for client in (client_of("east"), Client()):
        assert "between us" not in client.get(match.get_absolute_url()).text
        assert client.get(f"/matches/{match.code}/chat/", headers=HTMX).status_code == 204
    assert Message.objects.count() == 1


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  a\r\n\tb\u2028c ", "a b c"),
        ("a\0b\x1b\x7f", "ab"),
        ("\u202eevil\u2066 \u200bone", "evil one"),
        ("x" + "\u0336" * 99, "x" + "\u0336" * 4),
        ("👩\u200d🚀 e\u0301", "👩\u200d🚀 é"),
        ("w" * MAX_LENGTH, "w" * MAX_LENGTH),
    ],
)
def test_a_message_becomes_one_plain_line(typed, stored):
    assert post(start(), "north", text=typed).status_code == 302
    assert Message.objects.get().text == stored


def test_an_empty_or_long_message_or_an_unknown_phrase_is_refused_with_the_reason():
    match = start()
    for fields, reason in [
        ({}, "Type a message first."),
        ({"text": "\0 \u3164\u200d"}, "Type a message first."),
        ({"text": "w" * 301}, "Yours has 301."),
        ({"text": "w" * 9000}, "Yours has 9000."),
        ({"phrase": "ho\0"}, "Choose one of: hello"),
    ]:
        answer = post(match, "north", **fields)
        assert (answer.status_code, reason in answer.text) == (422, True)
    assert not Message.objects.exists()


def test_the_rate_is_limited_across_tables_and_a_refused_text_is_kept(time):
    one, other = start(), start()
    for _ in range(talking.MAX_A_BURST):
        say(one, "north", "hi")
    answer = post(other, "north", text="once more")
    assert answer.status_code == 429
    assert answer["Retry-After"] == "30"
    assert 'value="once more"' in answer.text
    time.passes(31)
    say(other, "north", "once more")
    Message.objects.bulk_create(Message(match=one, author=player("north")) for _ in range(189))
    time.passes(31)
    with pytest.raises(TooMany, match="within an hour"):
        say(one, "north", "hi")


@pytest.mark.django_db(transaction=True)
def test_messages_sent_at_once_cannot_pass_the_limit():
    match, north = start(), player("north")
    Message.objects.bulk_create(Message(match=match, author=north) for _ in range(9))
    at_once(*[lambda: talking.say(match.code, north, "hi")] * 3)
    assert Message.objects.count() == talking.MAX_A_BURST


def test_a_guest_sends_and_reads_only_phrases_and_keeps_them_on_logging_in():
    match = start()
    change("south", is_guest=True)
    assert post(match, "south", text="hi").status_code == 403
    assert post(match, "south", phrase=" Luck ").status_code == 302
    say(match, "north", "typed")
    assert seen(match, "south") == ["Good luck!"]
    assert "south is a guest, and sees only the preset messages." in page(match, "north")
    guests.merge(player("south"), player("east"))
    assert Message.objects.first().author == player("east")


def test_a_muted_player_is_told_until_when_and_still_reads(time):
    match = start()
    change("north", muted_until=timezone.now() + timedelta(hours=1))
    say(match, "south", "still here")
    answer = post(match, "north", phrase="hello")
    assert answer.status_code == 403
    assert "You are muted until March 29, 2030, 1 p.m. UTC." in answer.text
    assert "still here" in answer.text
    time.passes(hours=1)
    say(match, "north", "back")
    change("north", muted_until=FOR_GOOD)
    assert "You are muted permanently." in page(match, "north")


def test_a_player_switches_chat_off_and_on(told):
    match = start()
    client_of("south").post(f"/matches/{match.code}/chat/off/")
    assert told == [{"north", "south"}]
    say(match, "north", "anyone")
    assert seen(match, "south") == []
    assert post(match, "south", text="hi").status_code == 403
    assert "south has switched chat off." in page(match, "north")
    client_of("south").post(f"/matches/{match.code}/chat/on/")
    assert seen(match, "south") == ["anyone"]


def test_the_site_switches_chat_off():
    match = start()
    Policy(chat_allowed=False).save()
    assert post(match, "north", text="hi").status_code == 403
    assert 'id="chat"' not in page(match, "north")


def test_against_bots_alone_there_is_no_chat_and_nothing_to_report():
    match = open_table(bots=(1,))
    assert post(match, "north", text="hi").status_code == 403
    assert 'id="chat"' not in page(match, "north")
    assert "/report/" not in page(match, "north")
    between_people = start()
    assert f"/report/?match={between_people.code}" in page(between_people, "east")


def test_chat_opens_with_the_table_closes_after_a_day_and_is_cleared_after_thirty(time):
    say(open_table(), "north", "waiting")
    match = start()
    finishing.resign(match.code, player("north"))
    time.passes(hours=23)
    say(match, "north", "afterwards")
    time.passes(hours=2)
    assert post(match, "north", text="late").status_code == 403
    time.passes(days=29)
    due.clear_old_messages(timezone.now())
    assert [message.text for message in Message.objects.all()] == ["afterwards"]


def test_hiding_a_message_takes_it_off_open_pages_and_can_be_undone(told):
    match = start()
    message = say(match, "north", "rude")
    talking.set_hidden(message, True)
    assert seen(match, "south") == []
    talking.set_hidden(message, False)
    assert seen(match, "south") == ["rude"]
    assert told == [{"north", "south"}] * 3


def test_a_receiver_of_the_signal_shares_the_messages_transaction():
    def fail(message, **kwargs):
        raise RuntimeError(message.pk and message.text)

    match = start()
    message_sent.connect(fail)
    try:
        with pytest.raises(RuntimeError, match="hi"):
            say(match, "north", "hi")
    finally:
        message_sent.disconnect(fail)
    assert not Message.objects.exists()


def test_a_block_holds_at_a_table_of_four_and_does_not_show(told):
    match = start("teatime", seats=4)
    say(match, "north", "n1")
    say(match, "south", "s1")
    blocking.block(player("north"), player("south"))
    say(match, "north", "n2")
    say(match, "south", "s2")
    assert seen(match, "north") == ["n1", "n2"]
    assert seen(match, "south") == ["n1", "s1", "s2"]
    assert seen(match, "east") == ["n1", "s1", "n2", "s2"]
    assert told[2:] == [{"north", "east", "west"}, {"south", "east", "west"}]


def test_each_reader_sees_a_phrase_in_their_own_language(monkeypatch):
    german = trans_real.translation("de")._catalog._catalogs[0]
    monkeypatch.setitem(german, "chat phrase\x04Good luck!", "Viel Glück!")
    match = start()
    say(match, "north", phrase="luck")
    south = client_of("south")
    south.cookies["django_language"] = "de"
    assert "<bdi>Viel Glück!</bdi>" in south.get(f"/matches/{match.code}/chat/", headers=HTMX).text
    assert "<bdi>Good luck!</bdi>" in page(match, "north")
