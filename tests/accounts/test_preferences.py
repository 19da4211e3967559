import pytest
from django.test import Client

from boardgames.accounts.models import Policy
from boardgames.accounts.preferences import time_zone_of
from tests.accounts.visiting import log_in, sign_up
from tests.playing import client_of, player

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
