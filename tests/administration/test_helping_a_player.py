import pytest
from allauth.mfa.totp.internal.auth import TOTP
from django.test import Client

from boardgames.accounts.models import FOR_GOOD, User
from boardgames.administration import invitations
from boardgames.audit.models import Entry
from tests.accounts.visiting import (
    ask_for_reset,
    choose_password,
    give_confirmed_address,
    link_in,
    logged_in_as,
)
from tests.playing import client_of, player

pytestmark = pytest.mark.django_db

PAGE = "/administration/players/north/"


@pytest.fixture(autouse=True)
def north(db):
    return player("north")


@pytest.mark.parametrize(
    ("state", "words"),
    [({"banned_until": FOR_GOOD}, "is banned"), ({"is_active": False}, "is deactivated")],
)
def test_a_player_who_is_shut_out_is_shown_so_and_given_nothing(admin_client, north, state, words):
    User.objects.filter(pk=north.pk).update(**state)
    page = admin_client.get(PAGE).text
    assert words in page
    for action in ("appoint", "reset-link"):
        assert f'value="{action}"' not in page
        from_an_old_tab = admin_client.post(PAGE, {"action": action})
        assert from_an_old_tab.status_code == 409
        assert words in from_an_old_tab.text
    assert not Entry.objects.exists()


def test_only_the_newest_reset_link_works(admin_client, client, north, inbox):
    give_confirmed_address(north, "north@example.org")
    ask_for_reset(client, "north@example.org")
    first, second = (
        admin_client.post(PAGE, {"action": "reset-link"}).context["reset_path"] for _ in range(2)
    )
    for earlier in (link_in(inbox[0]), first):
        assert "replaced by a newer one" in Client().get(earlier).text
    choose_password(client, second)
    assert logged_in_as(client) == "north"


@pytest.mark.parametrize(
    ("action", "words"),
    [("reset-link", "made a link"), ("reset-two-factor", "turned off your two-factor login")],
)
def test_the_player_is_told_and_stays_logged_in(admin_client, north, action, words):
    TOTP.activate(north, "JBSWY3DPEHPK3PXP")
    client = client_of(north)
    admin_client.post(PAGE, {"action": action})
    assert words in client.get("/notifications/").text


def test_an_invitation_that_is_revoked_twice_is_logged_once(admin_client, admin_user):
    invitation = invitations.issue(admin_user, uses=1, days=1)
    for _ in range(2):
        page = admin_client.post(
            f"/administration/invitations/{invitation.key}/revoke/", follow=True
        )
        assert "The invitation is revoked." in page.text
    invitations.revoke(admin_user, invitation)
    assert Entry.objects.filter(action=invitations.REVOKED).count() == 1
