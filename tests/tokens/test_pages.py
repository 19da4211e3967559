"""Making and revoking tokens and bots."""

import pickle
import re

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import caches

from boardgames.accounts.models import Policy, User
from boardgames.audit.models import Entry
from boardgames.tokens import bot_accounts, granting, issuing
from boardgames.tokens.models import Token
from boardgames.web.refusals import NotAllowed
from tests.forms import Browser
from tests.playing import at_once, client_of, player
from tests.tokens.keeping import SECRET, ask_for_bot, new_bot, new_token, secret_in, works

pytestmark = pytest.mark.django_db

FORMS = {"/accounts/tokens/": {"name": "Laptop"}, "/accounts/bots/": {"username": "robby"}}


@pytest.mark.parametrize("path", FORMS)
def test_a_secret_is_in_one_answer_and_nowhere_else(path, caplog):
    caplog.set_level("DEBUG")
    browser = Browser("north")
    answer = browser.form(path, **FORMS[path]).send()
    secret = secret_in(answer)
    assert works(secret)
    assert "no-store" in answer["Cache-Control"]
    assert "boardgames connect http://testserver/ " in answer.text
    kept = [
        answer.serialize_headers(),
        str(browser.cookies),
        [session.get_decoded() for session in Session.objects.all()],
        list(Token.objects.values_list()),
        [cache._cache for cache in caches.all()],
        caplog.text,
        browser.get("/accounts/").text,
    ]
    assert secret.encode() not in pickle.dumps(kept)


@pytest.mark.parametrize("path", [*FORMS, "/accounts/bots/{bot}/token/"])
def test_after_a_lost_answer_the_person_is_told_what_to_do(path):
    new_bot("earlier")
    form = Browser("north").form(path.format(bot=player("earlier").pk), **FORMS.get(path, {}))
    lost, count = secret_in(form.lose()), Token.objects.count()
    again = form.send()
    assert "If you did not get to copy it" in again.text
    assert not re.search(SECRET, again.text)
    assert works(lost)
    assert Token.objects.count() == count


def test_the_account_page_lists_a_token_with_its_last_use_and_revokes_it():
    secret, client = new_token(name=" Old laptop ", read_only="on"), client_of("north")
    page = client.get("/accounts/").text
    assert all(words in page for words in ("<bdi>Old laptop</bdi>", "Read-only<", "never used"))
    assert issuing.recognise(secret).read_only
    page = client.get("/accounts/").text
    assert "Last used" in page
    revoke = re.search(r'action="(/accounts/tokens/\d+/revoke/)"', page)[1]
    client_of("south").post(revoke)
    assert works(secret)
    assert "Old laptop" not in client.post(revoke, follow=True).text
    assert not works(secret)


@pytest.mark.parametrize("name", ["", "  ", "x" * 41])
def test_a_token_needs_a_name_that_fits(name):
    assert client_of("north").post("/accounts/tokens/", {"name": name}).status_code == 422
    assert not Token.objects.exists()


@pytest.mark.parametrize("path", FORMS)
def test_a_guest_is_told_to_get_an_account(path):
    answer = client_of(User.objects.create_user("passer", is_guest=True)).post(path, FORMS[path])
    assert (answer.status_code, Token.objects.count()) == (403, 0)
    assert "A guest cannot" in answer.text


@pytest.mark.parametrize("name", ["alice-bot", "mybot", "AliceBot2", "bot-north", " Bot.Zoë "])
def test_a_bot_may_say_that_it_is_one(name):
    bot = issuing.recognise(new_bot(name)).player
    assert (bot.username, bot.is_bot, bot.owner) == (name.strip(), True, player("north"))


def test_a_bot_passes_for_nobody():
    player("south")
    sites = ["Bot-1", "bot4", "B0T-2", "Bot-I", "Bot-3B", "Bot-even", "Bot-A", "bot"]
    causes = dict.fromkeys([*sites, "admin-bot", "deleted-7", "computer"], "could be mistaken")
    causes |= {"South": "is taken", "s0uth": "too much like", "a b": "no spaces", "": "required"}
    for name, cause in causes.items():
        answer = ask_for_bot(name)
        assert answer.status_code == 422, name
        assert cause in answer.text, name
    assert not User.objects.filter(is_bot=True).exists()


def test_a_bots_new_token_ends_its_old_one_and_only_its_owner_gets_one():
    old, path = new_bot(), f"/accounts/bots/{player('robby').pk}/token/"
    assert client_of("south").post(path).status_code == 409
    assert works(old)
    new = secret_in(client_of("north").post(path))
    assert (works(old), works(new)) == (False, True)
    client_of("north").post(f"/accounts/tokens/{Token.objects.get().pk}/revoke/")
    assert not works(new)
    assert "It has no token" in client_of("north").get("/accounts/").text


def test_a_person_has_only_so_many(monkeypatch):
    monkeypatch.setattr(granting, "MOST_TOKENS", 1)
    monkeypatch.setattr(bot_accounts, "MOST_BOTS", 1)
    new_token(), new_bot()
    for path, fields in {**FORMS, "/accounts/bots/": {"username": "second"}}.items():
        answer = client_of("north").post(path, fields)
        assert answer.status_code == 409
        assert "at most 1 " in answer.text


@pytest.mark.django_db(transaction=True)
def test_requests_at_one_moment_do_not_pass_the_limit(monkeypatch):
    monkeypatch.setattr(bot_accounts, "MOST_BOTS", 1)
    owner = player("north")
    at_once(lambda: bot_accounts.make(owner, "one"), lambda: bot_accounts.make(owner, "two"))
    assert owner.bots.count() == 1


@pytest.mark.one_database
def test_deleting_bots_does_not_let_one_take_names_without_end(settings):
    client, (most, seconds) = client_of("north"), settings.LIMITS["new_bots"]
    for number in range(most):
        bot, _secret = bot_accounts.make(player("north"), f"robby-{number}")
        User.objects.filter(pk=bot.pk).update(owner=None)
    answer = client.post("/accounts/bots/", {"username": "last"})
    assert (answer.status_code, answer["Retry-After"]) == (429, str(seconds))
    assert "the limit is 20 in 1\xa0day" in answer.text
    assert not User.objects.named("last").exists()


def test_a_request_that_a_new_password_overtook_gets_no_token():
    as_the_request_saw, present = player("north"), player("north")
    present.set_password("a yellow house in Arles")
    present.save()
    with pytest.raises(NotAllowed, match="logged out"):
        granting.grant(as_the_request_saw, "Late")


def test_a_member_makes_a_bot_where_nobody_may_sign_up():
    Policy(registration="closed", members_only=True).save()
    assert works(new_bot())


def test_while_programs_are_off_one_can_revoke_but_not_make():
    new_token(), new_bot("earlier")
    chief = client_of(User.objects.create_user("chief", is_superuser=True))
    others = {"name": "Club", "registration": "open"}
    chief.post("/administration/settings/", {**others, "api_allowed": "off"})
    chief.post("/administration/settings/", others)  # A script that knows no such switch.
    assert Entry.objects.get(subject="api_allowed").reason == "False"
    client = client_of("north")
    for path, fields in {**FORMS, f"/accounts/bots/{player('earlier').pk}/token/": {}}.items():
        answer = client.post(path, fields)
        assert (answer.status_code, answer.text.count("Programs are switched off")) == (403, 1)
    client.post(f"/accounts/tokens/{player('north').tokens.get().pk}/revoke/")
    assert Token.objects.get().player == player("earlier")
