"""Push, against a stand-in service. No test here lets the site post anywhere but to loopback."""

import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.lobby import challenges, tables
from boardgames.notifications.match_kinds import CHALLENGE, TURN
from boardgames.notifications.models import Device, Notification
from boardgames.notifications.notifying import notify
from boardgames.notifications.push import devices, posting, sending
from games.registry import get_game
from tests.notifications.push_service import PushService, Subscriber
from tests.playing import client_of, open_table, player, start
from tests.script import PASSWORD, Script
from tests.services.clients import eventually
from tests.site import Site
from tests.tournaments.events import here_and_now

ON = "/notifications/push/on/"


@pytest.fixture
def stand_in(tmp_path):
    with closing(PushService(tmp_path)) as service:
        yield service


@pytest.fixture
def service(db, stand_in, settings, monkeypatch):
    settings.PUSH_HOSTS, settings.SITE_URL = [stand_in.host], "https://games.example.org:8443"
    for name, value in stand_in.environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sending.pool, "submit", here_and_now)
    return stand_in


def key_on(page):
    return re.search(r'data-key="([\w-]+)"', page.text)[1]


def subscribe(service, client):
    subscriber, fields = service.subscribe(key_on(client.get("/notifications/")))
    assert client.post(ON, fields).status_code == 302
    return subscriber


def challenge(name="north", by="south"):
    return challenges.challenge(get_game("soluna"), player(by), player(name), tables.Terms())


def work(minutes=0):
    sending.send_due(timezone.now() + timedelta(minutes=minutes, seconds=5))


def test_a_served_site_pushes_from_a_child_and_keeps_its_key_in_a_backup(stand_in, tmp_path):
    site = Site(tmp_path, BOARDGAMES_PUSH_HOSTS=stand_in.host, **stand_in.environment)
    site.start()
    try:
        north, south = Script(site, "north"), Script(site, "south")
        key = key_on(north.get("/notifications/"))
        phone, fields = stand_in.subscribe(key)
        assert north.post(ON, **fields).status == 302
        table = south.post("/games/soluna/tables/", opponent="north").location
        eventually(lambda: phone.received)
        assert phone.received[0]["path"] == table
        assert "south challenges you to Soluna" in phone.received[0]["body"]
        site.manage("backup", str(tmp_path / "copy"))
    finally:
        site.kill()
    (tmp_path / "new").mkdir()
    restored = Site(tmp_path / "new")
    restored.manage("restore", str(tmp_path / "copy"))
    with closing(sqlite3.connect(restored.database)) as database:
        assert database.execute("SELECT public FROM notifications_pushkey").fetchall() == [(key,)]


def test_each_device_gets_it_once_in_its_players_language_with_one_topic_a_match(service):
    User.objects.filter(pk=player("north").pk).update(language="fr")
    phones = [subscribe(service, client_of("north")) for _ in range(2)]
    match = start()
    for key in ("first", "second"):
        notify(player("north").pk, TURN, key=key, match=match)
        work()
    work(60)
    for phone in phones:
        first, second = phone.received
        assert first == second
        assert first["sub"] == "https://games.example.org"
        assert "contre south" in first["body"]


def test_what_is_read_withdrawn_or_not_chosen_is_not_pushed(service):
    north = client_of("north")
    phone = subscribe(service, north)
    north.get(challenge().get_absolute_url())
    tables.leave(challenge(by="east").code, player("east"))
    work()
    north.post("/notifications/push/topics/", {"topic": ["turn"]})
    challenge(by="west")
    notify(player("north").pk, TURN, match=start())
    work()
    assert ["your turn" in push["body"] for push in phone.received] == [True]
    assert not Notification.objects.exclude(push_due_at=None).exists()


@pytest.mark.parametrize(
    ("answer", "tries", "kept"),
    [(410, 1, False), (404, 1, False), (403, 1, True), ("redirect", 1, True), (503, 4, True)],
)
def test_a_refusal_is_tried_again_only_if_it_may_pass(service, caplog, answer, tries, kept):
    phone = subscribe(service, client_of("north"))
    phone.answer = answer
    challenge()
    for minutes in (0, 2, 10, 50, 600):
        work(minutes)
    assert (phone.tries, Device.objects.exists()) == (tries, kept)
    assert "/send/" not in caplog.text


def test_a_service_that_hangs_holds_up_nobody_else_and_is_tried_again(service, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 3)
    stuck, fine = (subscribe(service, client_of(name)) for name in ("north", "east"))
    stuck.answer = "hang"
    challenge("north")
    challenge("east")
    work()
    assert (len(stuck.received), len(fine.received)) == (0, 1)
    assert Device.objects.get(user=player("north")).error == "ReadTimeout"
    stuck.answer = 201
    work(2)
    assert (len(stuck.received), len(fine.received)) == (1, 1)


def test_a_token_for_another_key_is_refused_by_the_stand_in(service):
    phone, fields = service.subscribe(Subscriber().keys["p256dh"])
    client_of("north").post(ON, fields)
    challenge()
    work()
    assert (phone.received, Device.objects.get().error) == ([], "403")


def test_pushes_end_with_their_login(service):
    leaving, lost, kept = (client_of("north") for _ in range(3))
    phones = [subscribe(service, client) for client in (leaving, lost, kept)]
    leaving.post("/accounts/logout/")
    assert Device.objects.count() == 2
    kept.post("/accounts/logout/everywhere/", follow=True)
    challenge()
    work()
    assert [len(phone.received) for phone in phones] == [0, 0, 1]


@pytest.mark.parametrize(("name", "pushes"), [("north", 1), ("east", 0)])
def test_after_a_session_expires_pushes_go_on_only_for_the_same_player(service, name, pushes):
    User.objects.create_user(name, password=PASSWORD)
    browser = client_of("north")
    phone = subscribe(service, browser)
    del browser.cookies["sessionid"]
    browser.post("/accounts/login/", {"login": name, "password": PASSWORD}, follow=True)
    challenge()
    work()
    assert len(phone.received) == pushes


def test_one_sender_cannot_keep_a_phone_buzzing(service):
    phone = subscribe(service, client_of("north"))
    for _ in range(12):
        match = open_table(host="south")
        match.invited.add(player("north"))
        notify(player("north").pk, CHALLENGE, match=match, sender_id=player("south").pk)
    challenge(by="east")
    work()
    assert len(phone.received) == sending.FROM_ONE_SENDER_AN_HOUR + 1


def test_a_host_that_was_taken_off_the_list_gets_nothing(service, settings):
    phone = subscribe(service, client_of("north"))
    settings.PUSH_HOSTS = []
    challenge()
    work()
    assert phone.tries == 0


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://push.test/a:b-c_d", True),
        ("https://eu.pushes.test/w/?token=a%2Bb", True),
        ("http://push.test/a", False),
        ("https://push.test:444/a", False),
        ("https://push.test.other.test/a", False),
        ("https://otherpushes.test/a", False),
        ("https://push.test@other.test/a", False),
        ("https://other.test\\.pushes.test/a", False),
        ("https://other.test#.pushes.test/a", False),
        ("https://push.test/a\n", False),
        ("https://push.test/" + "a" * 2000, False),
    ],
)
def test_only_a_listed_host_is_known(settings, endpoint, known):
    settings.PUSH_HOSTS = ["push.test", ".pushes.test"]
    assert devices.is_known_service(endpoint) == known


def test_a_bad_subscription_is_refused_with_its_cause(service):
    _phone, fields = service.subscribe("")
    for change, cause in [
        ({"endpoint": "https://other.test/a"}, "push service"),
        ({"p256dh": "B" * 87}, "keys"),
    ]:
        answer = client_of("north").post(ON, fields | change)
        assert (answer.status_code, cause in answer.text) == (422, True)
    assert Client().post(ON, fields).url == "/accounts/login/"
    assert not Device.objects.exists()


def test_a_player_keeps_only_their_latest_devices(service):
    for _ in range(devices.MOST_FOR_A_PLAYER + 2):
        subscribe(service, client_of("north"))
    assert Device.objects.count() == devices.MOST_FOR_A_PLAYER
