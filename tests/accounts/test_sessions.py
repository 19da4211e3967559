import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from boardgames.accounts import due, guests
from boardgames.accounts.models import User
from boardgames.lobby.due import clear_unused_guests
from tests.accounts.visiting import log_in, logged_in_as
from tests.playing import client_of
from tests.script import PASSWORD, Script

EVERYWHERE = "/accounts/logout/everywhere/"


def test_logging_out_everywhere_ends_only_that_players_other_sessions(client, alice):
    here, there, other = client_of(alice), client_of(alice), client_of("Bob")
    client.cookies["sessionid"] = here.cookies["sessionid"].value
    here.post(EVERYWHERE)
    assert [logged_in_as(c) for c in (here, there, client, other)] == ["Alice", None, None, "Bob"]
    log_in(there, "Alice")
    assert logged_in_as(there) == "Alice"


def test_logging_out_everywhere_closes_another_devices_socket(site):
    here, there = Script(site, "north"), Script(site)
    there.post("/accounts/login/", login="north", password=PASSWORD)
    with there.socket("/lobby/") as socket:
        socket.send("ping")
        while "pong" not in socket.recv(10):
            pass
        here.post(EVERYWHERE)
        with pytest.raises(ConnectionClosed, match="4001"):
            list(iter(lambda: socket.recv(10), None))


def test_a_login_outlasts_a_new_secret_key_while_the_old_one_is_a_fallback(alice, settings):
    client = client_of(alice)
    settings.SECRET_KEY_FALLBACKS = [settings.SECRET_KEY]
    settings.SECRET_KEY = "a new key"
    assert logged_in_as(client) == "Alice"


def test_a_guests_old_private_link_ends_too(db):
    guest = User.objects.create_user("Otter", is_guest=True)
    key, client = guests.key_of(guest), client_of(guest)
    client.post(EVERYWHERE)
    assert guests.holder_of(guest.pk, key) is None
    assert logged_in_as(client) == "Otter"


def test_only_expired_sessions_are_cleared(alice, time):
    client_of(alice)
    time.passes(days=13)
    due.clear_expired_sessions(timezone.now())
    assert Session.objects.count() == 1
    time.passes(days=2)
    due.clear_expired_sessions(timezone.now())
    assert not Session.objects.exists()


@pytest.mark.parametrize("is_guest", [True, False])
def test_use_renews_a_login_and_two_idle_weeks_end_it(time, is_guest):
    client = client_of(User.objects.create_user("Otter", is_guest=is_guest))
    for _ in range(3):
        time.passes(days=10)
        assert client.get("/").cookies["sessionid"]["max-age"] == 14 * 24 * 60 * 60
    assert logged_in_as(client) == "Otter"
    time.passes(days=15)
    assert logged_in_as(client) is None


def test_a_login_is_renewed_only_once_a_day(alice, time):
    client = client_of(alice)
    time.passes(hours=23)
    assert "sessionid" not in client.get("/").cookies


def test_a_guest_who_keeps_coming_is_not_cleared_away(time):
    client = client_of(User.objects.create_user("Otter", is_guest=True))
    for _ in range(2):
        time.passes(days=6)
        clear_unused_guests(timezone.now())
        assert logged_in_as(client) == "Otter"
