"""Each way in which tokens end by themselves."""

from io import StringIO

import pytest
from django.contrib.auth.hashers import make_password
from django.core import mail
from django.core.management import call_command
from django.test import Client

from boardgames.accounts.models import User
from boardgames.realtime import broadcast
from boardgames.tokens import issuing
from boardgames.tokens.models import Token
from tests.accounts import visiting
from tests.accounts.visiting import NEW_PASSWORD, PASSWORD
from tests.moderation.desk import give, undo
from tests.playing import client_of, player
from tests.tokens.keeping import new_bot, new_token, works

TWICE = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


@pytest.fixture
def secrets(db):
    User.objects.create_user("north", password=PASSWORD)
    User.objects.create_user("chief", is_staff=True, is_superuser=True)
    return new_token(), new_bot()


def in_the_admin(page, fields):
    return client_of("chief").post(f"/admin/accounts/user/{player('north').pk}/{page}/", fields)


def reset_by_mail():
    visiting.give_confirmed_address(player("north"), "north@example.org")
    visiting.ask_for_reset(Client(), "north@example.org")
    visiting.choose_password(Client(), visiting.link_in(mail.outbox[0].body))


def reset_by_staff():
    page = client_of("chief").post("/administration/players/north/", {"action": "reset-link"})
    visiting.choose_password(Client(), page.context["reset_path"])


def rescue():
    call_command("rescue", "north", stdout=(said := StringIO()))
    visiting.choose_password(Client(), said.getvalue()[said.getvalue().index("/accounts/") : -1])


def set_in_the_admin():
    in_the_admin("password", {**TWICE, "usable_password": "true"})


def unset_in_the_admin():
    in_the_admin("password", {"usable_password": "false", "unset-password": "1"})


def change():
    client_of("north").post("/accounts/password/change/", {"oldpassword": PASSWORD, **TWICE})


def log_out_everywhere():
    client_of("north").post("/accounts/logout/everywhere/")


def ban_and_undo():
    undo("chief", give("chief", "ban", "north"))


def deactivate_and_reactivate():
    in_the_admin("change", {"username": "north"})
    assert not player("robby").is_active
    in_the_admin("change", {"username": "north", "is_active": "on"})
    assert player("robby").is_active


def delete():
    client_of("north").post("/privacy/delete/", {"password": PASSWORD})


WITH_A_NOTICE = [
    *(reset_by_mail, reset_by_staff, rescue, set_in_the_admin, unset_in_the_admin),
    *(change, log_out_everywhere),
]


@pytest.mark.parametrize("way", [*WITH_A_NOTICE, ban_and_undo, deactivate_and_reactivate, delete])
def test_a_persons_tokens_and_their_bots_end(way, secrets, settings, monkeypatch):
    settings.MAIL_ENABLED = True
    streams = {
        (broadcast.player_topic(token.player_id), issuing.ENDED, str(token.pk).encode())
        for token in Token.objects.all()
    }
    anothers, said = (new_token("south"), new_bot("rival", "south")), set()
    monkeypatch.setattr(broadcast, "after_commit", lambda *notice: said.add(notice))
    way()
    assert not any(map(works, secrets))
    assert all(map(works, anothers))
    assert streams <= said
    if way in WITH_A_NOTICE:
        assert "were revoked" in client_of("north").get("/notifications/").text


def test_the_forms_that_end_tokens_say_so(secrets):
    for path in ("/accounts/", "/accounts/password/change/"):
        assert "also revokes your tokens" in client_of("north").get(path).text
        assert "also revokes your tokens" not in client_of("south").get(path).text


def test_other_changes_end_no_token(secrets):
    client_of("north").post("/accounts/preferences/", {"theme": "dark"})
    client_of("north").post("/accounts/logout/")
    player("north").save()
    for kind in ("warn", "mute", "bar", "rename"):
        give("chief", kind, "north")
    assert all(map(works, secrets))


def test_a_stronger_hash_of_the_same_password_ends_no_token(secrets, settings):
    older = make_password(PASSWORD, salt="short")
    User.objects.named("north").update(password=older)
    visiting.log_in(Client(), "north")
    assert player("north").password != older
    assert all(map(works, secrets))
