import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from boardgames.accounts.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Émile", " éMILE\t"),
        ("Émile", "e\N{COMBINING ACUTE ACCENT}mile"),
        ("Strauß", "STRAUSS"),
        ("Işık", "IŞIK"),
        ("İpek", "ipek"),
    ],
)
def test_a_player_is_found_in_any_case_and_with_stray_spaces(name, typed):
    player = User.objects.create_user(name)
    assert User.objects.named(typed).get() == player


@pytest.mark.parametrize("typed", ["A1ice", "", "Alice\0"])
def test_another_name_finds_nobody(alice, typed):
    assert not User.objects.named(typed).exists()


@pytest.mark.parametrize("column", ["folded_name", "name_skeleton"])
def test_the_database_itself_keeps_names_apart(alice, column):
    User.objects.create_user("Bruno")
    with pytest.raises(IntegrityError):
        User.objects.named("Bruno").update(**{column: getattr(alice, column)})


@pytest.mark.parametrize("name", ["ALICE", "A1ice", "\N{CYRILLIC CAPITAL LETTER A}lice"])
def test_code_can_neither_create_nor_rename_an_imitator(alice, name):
    with pytest.raises(ValidationError):
        User.objects.create_user(name)
    bruno = User.objects.create_user("Bruno")
    bruno.username = name
    with pytest.raises(ValidationError):
        bruno.save(update_fields=["username"])


def test_renaming_frees_the_old_name_and_holds_the_new(alice):
    alice.username = "deleted-1"
    alice.save(update_fields=["username"])
    assert User.objects.named("DELETED-1").get() == alice
    assert User.objects.create_user("A1ice").pk


@pytest.mark.parametrize(
    ("name", "reason"), [("aLICE", "taken"), ("A1ice", "too much like"), ("bot", "mistaken")]
)
def test_createsuperuser_refuses_an_imitation(alice, name, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("createsuperuser", username=name, interactive=False)


def test_an_administrator_may_be_called_admin():
    call_command("createsuperuser", username="admin", interactive=False, verbosity=0)
    assert User.objects.named("admin").get().is_superuser


def test_a_player_links_to_their_profile():
    assert User(username="Zoë").get_absolute_url() == "/players/Zo%C3%AB/"
