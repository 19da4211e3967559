import pytest
from django.test import Client

from boardgames.accounts.adapter import AccountAdapter
from boardgames.accounts.models import User
from boardgames.settings import accounts as account_settings
from tests.accounts.visiting import PASSWORD, logged_in_as, refusals, sign_up

pytestmark = pytest.mark.django_db


def test_a_script_signs_up_with_a_name_a_password_and_the_csrf_token():
    script = Client(enforce_csrf_checks=True)
    token = script.get("/accounts/signup/").cookies["csrftoken"].value
    assert sign_up(script, " Zoë ", csrfmiddlewaretoken=token).url == "/"
    assert logged_in_as(script) == "Zoë"


def test_signing_up_leads_back_to_where_the_visitor_was(client):
    assert 'href="/accounts/signup/?next=%2Fx%2F"' in client.get("/accounts/login/?next=/x/").text
    assert 'name="next" value="/x/"' in client.get("/accounts/signup/?next=/x/").text
    assert sign_up(client, "Bruno", next="/x/").url == "/x/"


@pytest.mark.parametrize(("first", "second"), [("Alice", "aLICE"), ("Émile", "éMILE")])
def test_a_name_that_differs_only_in_case_is_refused(client, first, second):
    User.objects.create_user(first)
    assert refusals(sign_up(client, second), "username") == ["taken"]
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("imitation", "code"),
    [
        ("M\N{CYRILLIC SMALL LETTER O}lly-W", "character"),
        ("\N{GREEK CAPITAL LETTER MU}olly-W", "character"),
        ("Mol\N{ZERO WIDTH SPACE}ly-W", "taken"),
        ("Mol\N{SOFT HYPHEN}ly-W", "taken"),
        ("Ｍｏｌｌｙ-W", "taken"),
        ("MoIIy-W", "look_alike"),
        ("Mo11y-W", "look_alike"),
        ("M0lly-W", "look_alike"),
        ("rnolly-w", "look_alike"),
        ("Molly-VV", "look_alike"),
        ("Mólly-W", "look_alike"),
        ("Møłly-W", "look_alike"),
        ("Molly_W", "look_alike"),
        ("MollyW", "look_alike"),
        ("Moderator", "reserved"),
    ],
)
def test_a_look_alike_name_is_refused(client, imitation, code):
    User.objects.create_user("Molly-W")
    assert refusals(sign_up(client, imitation), "username") == [code]
    assert User.objects.count() == 1


@pytest.mark.parametrize("rival", ["Bruno", "BRUNO", "Brun0"])
def test_losing_a_race_for_a_name_gives_a_message(client, monkeypatch, rival):
    def rival_signs_up_first(self, request):
        User.objects.create_user(rival)
        return User()

    monkeypatch.setattr(AccountAdapter, "new_user", rival_signs_up_first)
    assert "taken" in sign_up(client, "Bruno").text
    assert [player.username for player in User.objects.all()] == [rival]


def test_a_weak_password_is_refused_and_the_rest_is_kept(client):
    page = sign_up(client, "Bruno", password="password", email="bruno@example.org")
    assert refusals(page, "password1") == ["password_too_common"]
    assert 'value="Bruno"' in page.text
    assert 'value="bruno@example.org"' in page.text


def test_passwords_are_stored_with_argon2(client, settings):
    settings.PASSWORD_HASHERS = account_settings.PASSWORD_HASHERS
    sign_up(client, "Bruno")
    player = User.objects.get()
    assert player.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert player.check_password(PASSWORD)
