"""A bot account has no way in but its token, and shares its owner's fate."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction
from django.test import Client

from boardgames.accounts.models import User
from boardgames.matches import finishing
from boardgames.matches.models import Status
from boardgames.privacy import deleting, downloading
from tests.accounts.visiting import PASSWORD, log_in, logged_in_as
from tests.moderation.desk import act, answer, case_path, give, report, undo
from tests.playing import client_of, fresh, move, open_table, player, start
from tests.tokens.keeping import ask_for_bot, new_bot, secret_in, works


@pytest.fixture(autouse=True)
def secret(time):
    User.objects.create_user("chief", is_staff=True, is_superuser=True)
    return new_bot()


def in_play():
    return move(move(start(names=("robby", "south"))))


def own_page(end):
    return f"/accounts/bots/{player('robby').pk}/{end}/"


def test_nobody_can_give_a_bot_a_login_or_a_role():
    chief, admin = client_of("chief"), f"/admin/accounts/user/{player('robby').pk}"
    for action in ("reset-link", "appoint", "appoint-administrator"):
        assert chief.post("/administration/players/robby/", {"action": action}).status_code == 404
    twice = {"password1": PASSWORD, "password2": PASSWORD}
    assert chief.post(f"{admin}/password/", twice).status_code == 403
    assert "north" in chief.get(f"{admin}/change/").text
    fields = {"username": "robby-bot", "is_active": "on", "is_staff": "on", "is_superuser": "on"}
    assert chief.post(f"{admin}/change/", fields).status_code == 302
    assert not player("robby-bot").is_staff
    for command in ("rescue", "changepassword"):
        with pytest.raises(CommandError, match="is a bot account"):
            call_command(command, "robby-bot")
    log_in(visitor := Client(), "robby-bot", player("robby-bot").password)
    assert logged_in_as(visitor) is None


def test_the_database_refuses_it_too():
    ways = dict.fromkeys(("is_staff", "is_superuser", "is_moderator"), True)
    for column, value in {**ways, "email": "robby@example.org", "password": "argon2$"}.items():
        with pytest.raises(IntegrityError), transaction.atomic():
            User.objects.named("robby").update(**{column: value})


def test_a_bot_is_banned_with_its_owner_and_freed_with_them(secret):
    match, table = in_play(), open_table(host="robby")
    ban = give("chief", "ban", "north")
    assert player("robby").is_banned
    assert (fresh(match).status, fresh(table).status) == (Status.OVER, Status.CANCELLED)
    assert ask_for_bot("second").status_code == 403
    assert "also holds for your bots" in client_of("north").get("/standing/").text
    undo("chief", ban)
    assert not player("robby").is_banned
    assert not works(secret)
    assert works(secret_in(client_of("north").post(own_page("token"))))


def test_a_bot_is_barred_with_its_owner_until_that_ends(secret, time):
    match, table = in_play(), open_table(host="robby")
    give("chief", "bar", "north")
    assert player("robby").is_barred
    assert (fresh(match).status, fresh(table).status) == (Status.PLAYING, Status.CANCELLED)
    assert works(secret)
    refused = ask_for_bot("second")
    assert refused.status_code == 403
    assert "A barred player cannot make a bot" in refused.text
    time.passes(hours=2)
    assert not player("robby").is_barred
    assert works(new_bot("second"))


def test_a_bots_own_ban_and_its_owners_stand_apart():
    own = give("chief", "ban", "robby")
    assert not player("north").is_banned
    undo("chief", give("chief", "ban", "north"))
    assert player("robby").is_banned
    give("chief", "ban", "north")
    undo("chief", own)
    assert player("robby").is_banned
    call_command("rescue", "north")
    assert not player("robby").is_banned


def test_an_owner_is_told_of_a_sanction_on_their_bot_and_can_appeal(secret):
    ban, owner = give("chief", "ban", "robby", reason="It stalls."), client_of("north")
    assert not works(secret)
    assert "about a bot of yours" in owner.get("/notifications/").text
    page = owner.get("/standing/").text
    assert all(words in page for words in ("your bot robby", "It stalls."))
    assert owner.post(own_page("token")).status_code == 403
    assert owner.post(own_page("delete")).status_code == 403
    path = f"/standing/{ban.pk}/appeal/"
    assert client_of("south").post(path, {"text": "Mended."}).status_code == 404
    owner.post(path, {"text": "Mended."})
    answer("chief", ban, "grant")
    assert "Your appeal was granted" in owner.get("/notifications/").text
    assert not player("robby").is_banned


def test_an_owner_chooses_the_new_name_of_their_bot():
    bot = player("robby")
    give("chief", "rename", "robby")
    path, owner = f"/standing/name/?bot={bot.pk}", client_of("north")
    assert path in owner.get("/standing/").text
    assert client_of("south").post(path, {"name": "stolen"}).status_code == 404
    assert owner.post(path, {"name": "Bot-1"}).status_code == 422
    owner.post(path, {"name": "polite-bot"})
    bot.refresh_from_db()
    assert (bot.username, bot.must_rename, bot.owner.username) == ("polite-bot", False, "north")


def test_moderators_go_from_a_bot_to_its_owner_and_back():
    chief = client_of("chief")
    assert f'href="{case_path("north")}"' in chief.get(case_path("robby")).text
    assert f'href="{case_path("robby")}"' in chief.get(case_path("north")).text


def test_no_moderator_judges_their_own_bot():
    User.objects.named("north").update(is_moderator=True)
    report("south", "player=robby")
    assert "robby" in client_of("chief").get("/moderation/").text
    assert "robby" not in client_of("north").get("/moderation/").text
    assert act("north", "close", "robby").status_code == 403


@pytest.mark.parametrize("with_its_owner", [False, True])
def test_a_deleted_bot_forfeits_and_frees_its_name(secret, with_its_owner):
    bot, match, path = player("robby"), in_play(), own_page("delete")
    assert client_of("south").post(path).status_code == 409
    if with_its_owner:
        assert "in play: robby" in client_of("north").get("/privacy/delete/").text
        deleting.delete_account(player("north"))
    else:
        assert "It forfeits 1 match" in client_of("north").get(path).text
        client_of("north").post(path)
    bot.refresh_from_db()
    assert (bot.username, bot.is_bot, bot.owner) == (f"deleted-{bot.pk}", True, None)
    assert fresh(match).status == Status.OVER
    assert not works(secret)
    assert client_of("south").get(fresh(match).get_absolute_url()).status_code == 200
    assert works(new_bot("robby", "south"))


@pytest.mark.parametrize("leaver", ["robby", "north"])
def test_a_program_cannot_answer_a_deletions_forfeit_with_a_new_match(secret, monkeypatch, leaver):
    in_play()
    forfeit, could_go_on = finishing.forfeit, []

    def watched(code, player):
        could_go_on.append(works(secret))
        return forfeit(code, player)

    monkeypatch.setattr(finishing, "forfeit", watched)
    deleting.delete_account(player(leaver))
    assert could_go_on == [False]


def test_a_deactivated_owners_bot_leaves_nobody_waiting():
    match = in_play()
    fields = {"action": "deactivate", "index": 0, "_selected_action": player("north").pk}
    client_of("chief").post("/admin/accounts/user/", fields)
    assert fresh(match).status == Status.OVER


def test_a_download_holds_the_bots_and_no_secret(secret):
    match = in_play()
    give("chief", "warn", "robby")
    text = "".join(downloading.pieces(player("north")))
    data = json.loads(text)
    assert data["bots"][0]["username"] == data["bots_tokens"][0]["bot"] == "robby"
    assert data["bots_seats"][0]["match"] == match.code
    assert data["bots_sanctions"][0]["reason"] == "Rude."
    assert secret not in text
    assert player("robby").tokens.get().digest not in text
