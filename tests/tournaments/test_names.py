"""The names that a tournament shows are under the moderators' watched words."""

import pytest
from django.test import Client
from django.urls import reverse

from boardgames.accounts.models import Policy, User
from boardgames.moderation.models import Report
from tests.playing import client_of, player
from tests.tournaments.events import Event


@pytest.fixture(autouse=True)
def _watching(db):
    Policy.objects.update_or_create(pk=1, defaults={"watched_words": "turnip"})
    Policy.forget()


def reported():
    return [(one.case.player.username, one.evidence["shown"]) for one in Report.objects.all()]


def test_each_name_is_reported_against_whoever_chose_it():
    event = Event(1, name="Turnip cup")
    event.post("edit", name="TURNIP night")
    event.post("entrants", name="Old Turnip")
    event.post("entrants", name="Old Tom")
    event.post("join", Client(), nickname="turnip_head")
    assert reported() == [
        ("host", "Turnip cup"),
        ("host", "TURNIP night"),
        ("host", "Old Turnip"),
        ("turnip_head", "turnip_head"),
    ]


def test_coming_back_raises_no_second_report():
    event = Event(0)
    for action in ("join", "withdraw", "join"):
        event.post(action, "turnip")
    assert reported() == [("turnip", "turnip")]


def test_the_case_shows_the_name_as_it_stood_and_leads_to_the_tournament():
    event = Event(0, name="<b>Turnip</b> cup")
    event.post("edit", name="Cup")
    warden = client_of(User.objects.create_user("warden", is_moderator=True))
    page = warden.get(reverse("moderation:case", args=[player("host").pk])).text
    assert "&lt;b&gt;Turnip&lt;/b&gt; cup" in page
    assert f'href="{event.url}"' in page
