import re
from functools import partial

import pytest
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command
from django.test import Client

from boardgames.accounts.models import FOR_GOOD, Policy, User
from boardgames.administration import invitations
from boardgames.administration.models import Invitation
from boardgames.audit.models import Entry
from tests.accounts.visiting import NEW_PASSWORD, logged_in_as, sign_up
from tests.playing import at_once, client_of, fresh, player, start

pytestmark = pytest.mark.django_db

SETTINGS = {"name": "Boardgames", "registration": "open", "guests_allowed": "on"}


@pytest.fixture
def keeper():
    return client_of(User.objects.create_superuser("keeper"))


def set_a_password(link):
    client = Client()
    form = client.get(re.search(r"/accounts/password/reset/key/[\w-]+/", link)[0]).url
    client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    return logged_in_as(client)


def test_the_name_the_notice_and_the_conduct_show_as_text_and_are_logged(keeper, client):
    texts = {"name": "The <b>\r\nClub", "notice": "<i>Back at six", "conduct": "<u>Be good"}
    assert keeper.post("/administration/settings/", SETTINGS | texts).status_code == 302
    page = client.get("/conduct/").text
    assert all(text in page for text in ("The &lt;b&gt; Club", "&lt;i&gt;Back", "&lt;u&gt;Be good"))
    assert {"name", "notice", "conduct"} <= set(Entry.objects.values_list("subject", flat=True))


def test_refused_settings_change_nothing(keeper):
    refused = SETTINGS | {"name": "Other", "games_off": "chess"}
    assert keeper.post("/administration/settings/", refused).status_code == 422
    assert Policy.current().name == "Boardgames"


@pytest.mark.parametrize("registration", ["closed", "invitation"])
def test_nobody_signs_up_uninvited(client, registration):
    Policy(registration=registration).save()
    assert sign_up(client, "north").status_code == 403
    assert not User.objects.exists()


def test_an_invitation_lets_in_its_number_of_people_until_revoked(keeper):
    Policy(registration="invitation").save()
    keeper.post("/administration/invitations/", {"uses": 2, "days": 1})
    invitation, first, second = Invitation.objects.get(), Client(), Client()
    for client in (first, second):
        client.get(invitation.get_absolute_url())
    assert sign_up(first, "keeper").status_code == 200
    assert sign_up(first, "north").status_code == 302
    assert Invitation.objects.get().uses_left == 1
    keeper.post(f"/administration/invitations/{invitation.key}/revoke/")
    assert "used up or was withdrawn" in sign_up(second, "south").text


@pytest.mark.django_db(transaction=True)
def test_an_invitations_last_use_is_spent_once():
    key = invitations.issue(player("north"), uses=1, days=1).key
    assert sorted(at_once(*[partial(invitations.spend, key)] * 3)) == [False, False, True]


def test_a_moderator_is_appointed_and_dismissed(keeper):
    player("north")
    url = keeper.get("/administration/", {"name": " NORTH "}).url
    for action, may_moderate in (("appoint", True), ("dismiss", False)):
        keeper.post(url, {"action": action})
        assert player("north").may_moderate == may_moderate
    assert Entry.objects.filter(player=player("north")).count() == 2


def test_a_player_with_no_address_gets_back_in_by_a_link_that_is_never_logged(keeper):
    Authenticator.objects.create(user=player("north"), type="totp", data={"secret": ""})
    url = "/administration/players/north/"
    keeper.post(url, {"action": "reset-two-factor"})
    assert set_a_password(keeper.post(url, {"action": "reset-link"}).text) == "north"
    assert "/key/" not in str(list(Entry.objects.values()))


def test_the_rescue_command_lets_a_locked_out_administrator_back_in(capsys):
    User.objects.filter(pk=player("north").pk).update(is_active=False, banned_until=FOR_GOOD)
    Authenticator.objects.create(user=player("north"), type="totp", data={"secret": ""})
    call_command("rescue", "North")
    assert set_a_password(capsys.readouterr().out) == "north"
    assert player("north").is_administrator
    with pytest.raises(CommandError, match="No account"):
        call_command("rescue", "nobody")


def test_the_overview_counts_and_deactivating_an_account_frees_its_opponent(keeper):
    match = start()
    counts = keeper.get("/administration/").context
    assert (counts["accounts"], counts["in_play"], counts["reports"]) == (3, 1, 0)
    action = {"action": "deactivate", "_selected_action": player("south").pk}
    keeper.post("/admin/accounts/user/", action)
    assert [seat.result for seat in fresh(match).seated] == ["win", "loss"]
