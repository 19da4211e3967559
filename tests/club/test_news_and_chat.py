import pytest

from boardgames.accounts.models import Block, Policy, User
from boardgames.chat.models import Message
from boardgames.club.models import News
from boardgames.moderation import sanctioning
from boardgames.moderation.models import Report
from tests.playing import HTMX, client_of, player

pytestmark = pytest.mark.django_db


@pytest.fixture
def chief():
    return User.objects.create_superuser("chief")


def publish(chief, path="/administration/news/", **fields):
    fields = {
        "title": "New hall",
        "text": "See https://example.org/map.\r\n\r\n<b>Friday</b>",
    } | fields
    return client_of(chief).post(path, fields)


def test_news_shows_with_working_links_until_a_member_dismisses_it(chief):
    north = client_of("north")
    path = publish(chief).url
    lobby = north.get("/").text
    assert '<a href="https://example.org/map"' in lobby
    assert "&lt;b&gt;Friday" in lobby
    assert [north.post(f"{path}dismiss/").status_code for _ in range(2)] == [302, 302]
    assert "New hall" not in north.get("/").text
    assert "New hall" in north.get("/news/").text
    assert "New hall" in client_of("south").get("/").text


def test_members_are_notified_once_by_choice_and_not_of_what_is_deleted(chief):
    north, guest = player("north"), User.objects.create_user("passer", is_guest=True)
    path = publish(chief).url
    assert not north.notifications.exists()
    for title in ("New hall", "New room"):
        publish(chief, f"/administration{path}", title=title, notify="on")
    assert [notice.text for notice in north.notifications.unread()] == ["News: New room"]
    assert not guest.notifications.exists()
    client_of(north).get(path)
    assert not north.notifications.unread().exists()
    client_of(chief).post(f"/administration{path}delete/")
    assert not north.notifications.still_true().exists()
    assert client_of(north).post(f"{path}dismiss/").status_code == 302


def test_old_news_leaves_the_lobby(chief, time):
    publish(chief)
    time.passes(days=31)
    assert "New hall" not in client_of("north").get("/").text
    assert News.objects.count() == 1


def say(name, text="Anyone for tea?"):
    return client_of(name).post("/chat/messages/", {"text": text}, headers=HTMX)


def test_the_club_chat_keeps_to_blocks_mutes_and_limits(chief):
    Block.objects.create(blocker=player("east"), blocked=player("north"))
    assert say("north").status_code == 200
    assert "Anyone for tea?" in client_of("south").get("/chat/").text
    assert "Anyone for tea?" not in client_of("east").get("/chat/").text
    assert [say("north").status_code for _ in range(10)][-2:] == [200, 429]

    report = f"/report/?message={Message.objects.first().pk}"
    assert client_of("south").post(report, {"category": "spam"}).url == "/chat/"
    assert "Anyone for tea?" in str(Report.objects.get().evidence)
    sanctioning.impose(chief, player("north"), "hide", "Spam.", message=Message.objects.first())
    assert client_of("south").get("/chat/").text.count("chat-words") == 9


@pytest.mark.parametrize("setting", ["club_chat", "chat_allowed"])
def test_a_setting_switches_it_off(setting):
    say("north")
    Policy(**{setting: False}).save()
    refused = say("north", "More")
    assert (refused.status_code, "switched off" in refused.text) == (403, True)
    assert "Anyone for tea?" not in client_of("south").get("/chat/").text
    assert 'href="/chat/"' not in client_of("south").get("/").text
