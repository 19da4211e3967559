import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from boardgames.accounts.models import User
from tests.accounts.visiting import NEW_PASSWORD, PASSWORD, log_in, logged_in_as, sign_up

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
