import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from boardgames.accounts.models import User
from boardgames.audit.models import Entry
from boardgames.privacy.deleting import delete_account
from tests.accounts.visiting import (
    NEW_PASSWORD,
    PASSWORD,
    give_confirmed_address,
    log_in,
    logged_in_as,
    sign_up,
)
from tests.playing import client_of

pytestmark = pytest.mark.django_db

PLAYERS = "/admin/accounts/user/"


def act(client, action, player):
    return client.post(PLAYERS, {"action": action, "_selected_action": player.pk}, follow=True)


def test_the_admins_login_is_the_sites_own(client, admin_user):
    answer = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert answer.url.startswith("/accounts/login/")
    assert logged_in_as(client) is None


def test_a_player_is_kept_out(client, alice):
    client.force_login(alice)
    assert client.get(PLAYERS, follow=True).status_code == 403


@pytest.mark.parametrize("query", ["ÉMI", "Painter@"])
def test_players_are_found_by_name_or_address(admin_client, client, query):
    sign_up(client, "Émile", email="painter@example.org")
    found = admin_client.get(PLAYERS, {"q": query}).context["cl"].result_list
    assert [player.username for player in found] == ["Émile"]


def test_deactivating_logs_a_player_out_until_it_is_undone(admin_client, client, alice):
    log_in(client, "Alice")
    act(admin_client, "deactivate", alice)
    assert logged_in_as(client) is None
    assert log_in(client, "Alice").url == "/accounts/inactive/"
    assert LogEntry.objects.get().object_repr == "Alice"
    act(admin_client, "reactivate", alice)
    log_in(client, "Alice")
    assert logged_in_as(client) == "Alice"


def test_reactivating_brings_no_old_session_back(admin_client, client, alice):
    log_in(client, "Alice")
    act(admin_client, "deactivate", alice)
    act(admin_client, "reactivate", alice)
    assert logged_in_as(client) is None


def test_administrators_cannot_lock_themselves_out(admin_client, admin_user):
    assert "Another administrator" in act(admin_client, "deactivate", admin_user).text
    assert admin_client.post(f"{PLAYERS}{admin_user.pk}/change/", {"username": "Chief"}).url
    assert admin_client.get(PLAYERS).status_code == 200


def test_lesser_staff_cannot_take_an_administrators_powers(client, admin_user, alice):
    clerk = User.objects.create_user("Clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="change_user"))
    client.force_login(clerk)
    assert client.get(f"{PLAYERS}{admin_user.pk}/password/").status_code == 403
    assert client.post(f"{PLAYERS}{alice.pk}/change/", {"username": "Alice", "is_superuser": 1}).url
    assert not User.objects.named("Alice").get().is_superuser


def test_nobody_deletes_a_player(admin_client, alice):
    assert admin_client.post(f"{PLAYERS}{alice.pk}/delete/", {"post": "yes"}).status_code == 403
    assert "delete_selected" not in admin_client.get(PLAYERS).text


@pytest.mark.parametrize("name", ["ALICE", "A1ice", "\N{CYRILLIC CAPITAL LETTER A}lice", "Bot-2"])
def test_neither_adding_nor_renaming_makes_an_imitator(admin_client, alice, name):
    bruno = User.objects.create_user("Bruno")
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    for path in ["add/", f"{bruno.pk}/change/"]:
        page = admin_client.post(PLAYERS + path, data)
        assert list(page.context["adminform"].form.errors) == ["username"]


def test_losing_a_race_for_a_name_gives_a_message(admin_client, alice, monkeypatch):
    bruno = User.objects.create_user("Bruno")
    # The first check passes, as if Alice had signed up just after it.
    monkeypatch.setattr(User, "validate_name", lambda player: monkeypatch.undo())
    page = admin_client.post(f"{PLAYERS}{bruno.pk}/change/", {"username": "A1ice"})
    assert "too much like Alice" in page.text


def test_an_administrator_sets_a_forgotten_password(admin_client, client, alice):
    passwords = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    admin_client.post(f"{PLAYERS}{alice.pk}/password/", passwords)
    log_in(client, "Alice", NEW_PASSWORD)
    assert logged_in_as(client) == "Alice"
    assert "An administrator set a new password" in client.get("/notifications/").text


def change(client, player, **fields):
    data = {"username": player.username, "is_active": "on", **fields}
    answer = client.post(f"{PLAYERS}{player.pk}/change/", data)
    assert answer.status_code == 302
    player.refresh_from_db()


def test_a_renamed_player_logs_in_by_any_of_their_names_and_is_told(admin_client, alice):
    change(admin_client, alice, username="Alcia")
    change(admin_client, alice, username="Alicia")
    for name in ("alice", "Alicia"):
        client = Client()
        log_in(client, name)
        assert logged_in_as(client) == "Alicia"
    assert "changed your name from Alice to Alcia" in client.get("/notifications/").text


def test_a_former_name_is_free_and_each_password_opens_its_own_account(admin_client, alice):
    change(admin_client, alice, username="Alicia")
    sign_up(Client(), "Alice", NEW_PASSWORD)
    for password, name in [(PASSWORD, "Alicia"), (NEW_PASSWORD, "Alice"), ("a guess", None)]:
        client = Client()
        log_in(client, "Alice", password)
        assert logged_in_as(client) == name


def test_taking_a_former_name_gives_no_fresh_guesses_at_its_old_holder(admin_client, alice):
    change(admin_client, alice, username="Alicia")
    sign_up(Client(), "Alice", NEW_PASSWORD)
    for _ in range(10):
        log_in(Client(), "Alice", "a guess")
    taker = User.objects.named("Alice").get()
    taker.set_password("a new one lifts the lock")
    taker.save()
    log_in(client := Client(), "Alice", PASSWORD)
    assert logged_in_as(client) is None
    log_in(client, "Alicia", PASSWORD)
    assert logged_in_as(client) == "Alicia"


def test_the_log_says_what_changed_into_what(admin_client, alice):
    change(admin_client, alice, username="Alicia", is_superuser="on")
    assert Entry.objects.get().reason == "Name: Alice → Alicia; Superuser status: No → Yes"


def test_deleting_an_account_takes_its_former_names_out_of_the_logs(admin_client, alice):
    change(admin_client, alice, username="Alicia")
    delete_account(alice)
    assert "Alic" not in Entry.objects.get().reason + LogEntry.objects.get().change_message


def test_a_name_that_a_moderator_removed_is_the_players_to_choose(admin_client, alice):
    User.objects.filter(pk=alice.pk).update(must_rename=True)
    change(admin_client, alice, username="Alicia")
    assert alice.username == "Alice"


def test_a_guest_gets_no_powers_and_no_password(admin_client):
    guest = User.objects.create_user("Otter", is_guest=True)
    client = client_of(guest)
    change(admin_client, guest, is_staff="on", is_superuser="on")
    assert (guest.is_staff, guest.is_superuser) == (False, False)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    assert admin_client.post(f"{PLAYERS}{guest.pk}/password/", passwords).status_code == 403
    assert logged_in_as(client) == "Otter"


def test_staff_cannot_confirm_or_change_an_address(admin_client, alice):
    give_confirmed_address(alice, "alice@example.org")
    forged = {"user": alice.pk, "email": "other@example.org", "verified": "on"}
    for path in ("add", f"{alice.emailaddress_set.get().pk}/change"):
        assert admin_client.post(f"/admin/account/emailaddress/{path}/", forged).status_code == 403
