import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from boardgames.accounts.models import Policy, User
from boardgames.accounts.preferences import Preferences, time_zone_of
from tests.accounts.visiting import log_in, sign_up
from tests.notifications.telling import A_DAY
from tests.playing import client_of, player, start

pytestmark = pytest.mark.django_db

PAGE = "/accounts/preferences/"
CHOICES = {"theme": "dark", "sound": "on", "confirm_moves": "on", "language": "fr"}
CHOSEN = '<html lang="fr" data-theme="dark" data-sound data-confirm-moves>'


@pytest.fixture(autouse=True)
def _french(settings):
    settings.LANGUAGES = [("en", "English"), ("fr", "French")]


def test_a_visitor_chooses_and_takes_it_back(client):
    client.post(PAGE, CHOICES)
    assert CHOSEN in client.get("/").text
    cookies = client.post(PAGE).cookies
    assert {name for name, cookie in cookies.items() if cookie["max-age"] == 0} == {
        "theme", "sound", "confirm_moves", "django_language",
    }  # fmt: skip


def test_an_account_has_its_choices_on_another_device(client, alice):
    client_of(alice).post(PAGE, CHOICES)
    log_in(client, "Alice")
    assert CHOSEN in client.get("/").text


def test_a_new_account_keeps_what_the_visitor_chose(client):
    client.post(PAGE, CHOICES)
    sign_up(client, "north")
    assert (player("north").theme, player("north").language) == ("dark", "fr")


@pytest.mark.parametrize("field", ["theme", "language", "time_zone"])
def test_an_unknown_value_is_refused(client, field):
    assert client.post(PAGE, {field: "../x\0"}).status_code == 422


@pytest.mark.parametrize(
    ("back", "expected"), [("/games/soluna/", "/games/soluna/"), ("//example.org", "/"), ("x", "/")]
)
def test_saving_leads_back_only_to_this_site(client, back, expected):
    assert client.post(f"{PAGE}?next={back}").url == expected


@pytest.mark.parametrize(
    ("cookies", "zone"),
    [
        ("detected_zone=Asia/Tokyo", "Asia/Tokyo"),
        ("detected_zone=Asia/Tokyo; time_zone=Europe/Paris", "Europe/Paris"),
        ("detected_zone=../x", "UTC"),
    ],
)
def test_the_time_zone_is_detected_until_it_is_chosen(rf, cookies, zone):
    assert time_zone_of(rf.get("/", HTTP_COOKIE=cookies)) == zone


def test_preferences_cost_no_query(django_assert_num_queries):
    client = client_of("north")
    client.post(PAGE, CHOICES)
    Policy.current()  # Read once in a few seconds, for all pages.
    with django_assert_num_queries(0):
        client.get("/manifest.webmanifest")
        Client().get(PAGE)


@pytest.mark.parametrize(
    "leave",
    [
        lambda client: client.post("/accounts/logout/"),
        lambda client: Session.objects.all().delete(),
    ],
    ids=["logged out", "expired"],
)
def test_choices_leave_with_their_owner(client, alice, leave):
    sign_up(client, "north")
    client.post(PAGE, {**CHOICES, "time_zone": "Asia/Tokyo"})
    leave(client)
    log_in(client, "Alice")
    assert Preferences.of_player(player("Alice")) == Preferences()
    assert '<html lang="en">' in client.get("/").text
    assert player("north").time_zone == "Asia/Tokyo"


def test_a_visitor_can_choose_after_a_players_login_has_ended(client):
    sign_up(client, "north")
    client.post(PAGE, CHOICES)
    Session.objects.all().delete()
    client.post(PAGE, CHOICES)
    assert CHOSEN in client.get("/").text


def test_a_guests_choices_come_along_to_their_account(alice):
    client = client_of(User.objects.create_user("Otter", is_guest=True))
    client.post(PAGE, CHOICES)
    log_in(client, "Alice")
    assert CHOSEN in client.get("/").text


def test_a_choice_reaches_another_devices_very_next_page(alice):
    phone = client_of(alice)
    phone.cookies["detected_zone"] = "Europe/Paris"
    client_of(alice).post(PAGE, {"language": "fr", "time_zone": "Asia/Tokyo"})
    match = start(names=("Alice", "south"), pace=A_DAY)
    page = phone.get(match.get_absolute_url()).text
    assert '<html lang="fr" data-time-zone="Asia/Tokyo">' in page
    assert "JST</time>" in page
