"""A form that is sent again. `tests/whole_site/test_repeats.py` tries every route."""

import copy
import pickle
import re

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client

from boardgames.accounts import guests
from boardgames.accounts.models import User
from boardgames.chat.models import Message
from boardgames.matches.models import Match
from boardgames.matches.scene import version_of
from boardgames.operations import first_administrator
from boardgames.web import receipts
from boardgames.web.refusals import TooMany
from tests.accounts.visiting import NEW_PASSWORD, PASSWORD, code_for
from tests.forms import Browser, Form, hidden_in
from tests.playing import HTMX, at_once, fresh, legal_moves, move, open_table, player, start

pytestmark = pytest.mark.django_db

TABLES, LOGIN, SIGNUP = "/games/soluna/tables/", "/accounts/login/", "/accounts/signup/"
SECOND_STEP = "/accounts/2fa/authenticate/"
KEY = "A" * 32


@pytest.fixture(autouse=True)
def _no_receipts():
    caches["receipts"].clear()


@pytest.fixture
def alice():
    return User.objects.create_user("Alice", password=PASSWORD)


def log_in(browser):
    return browser.form(LOGIN, login="Alice", password=PASSWORD).send()


def log_out(browser):
    browser.form("/accounts/logout/").send()


def kept():
    return pickle.dumps(caches["receipts"]._cache)


def test_without_a_key_each_request_is_carried_out():
    form = Browser("north").form(TABLES, repeat_key="")
    assert form.send().url != form.send().url
    assert not caches["receipts"]._cache


def test_a_new_page_brings_a_new_key():
    browser = Browser("north")
    assert browser.form(TABLES).send().url != browser.form(TABLES).send().url


def test_one_key_serves_for_other_words():
    form = Browser("north").form(f"/matches/{start().code}/chat/")
    for text in ("one", "two", "two", "three"):
        form.send(HTMX, text=text)
    assert [said.text for said in Message.objects.order_by("pk")] == ["one", "two", "three"]


def test_a_key_is_known_for_ten_minutes(time):
    form = Browser("north").form(TABLES)
    first = form.send().url
    time.passes(599)
    assert form.send().url == first
    time.passes(2)
    assert form.send().url != first


def test_a_key_means_nothing_in_another_browser():
    path = f"/matches/{open_table().code}/join/"
    form = Browser().form(path, nickname="finch")
    form.lose()
    stranger = Browser()
    stranger.form(path, nickname="finch", repeat_key=form.fields["repeat_key"]).send()
    form.browser = stranger
    assert form.send().status_code == 403
    assert stranger.name == ""


def test_a_refused_form_can_be_corrected_under_its_key():
    form = Browser().form(SIGNUP, username="finch", password1=PASSWORD, password2="typo")
    assert all(form.send().context["form"].errors for _ in range(2))
    assert form.send(password2=PASSWORD).status_code == 302
    assert form.browser.name == "finch"


def test_a_form_that_met_an_outage_is_carried_out_when_it_comes_again(monkeypatch):
    def fail(*_, **__):
        raise OperationalError

    form = Browser("north").form(TABLES)
    form.browser.raise_request_exception = False
    with monkeypatch.context() as patched:
        patched.setattr("boardgames.lobby.tables.open_table", fail)
        assert form.send().status_code == 503
    assert form.send().url == Match.objects.get().get_absolute_url()


def test_a_guest_whose_table_was_refused_is_made_once(monkeypatch):
    def refuse(*_, **__):
        raise TooMany("Not now.")

    form = Browser().form(TABLES, nickname="finch")
    with monkeypatch.context() as patched:
        patched.setattr("boardgames.lobby.tables.open_table", refuse)
        assert [form.lose().status_code for _ in range(2)] == [429, 429]
    assert form.lose().url == form.send().url
    assert form.browser.name == User.objects.get().username == "finch"


def test_a_guests_sign_up_survives_a_poll_that_found_the_old_session_gone():
    browser = Browser()
    browser.form(TABLES, nickname="finch").send()
    form = browser.form(SIGNUP, username="finch", password1=PASSWORD, password2=PASSWORD)
    form.lose()
    assert browser.name == ""
    assert form.send().url == "/"
    assert (browser.name, Session.objects.count()) == ("finch", 1)


def test_the_notice_of_a_lost_answer_is_shown_once():
    form = Browser("north").form("/accounts/logout/everywhere/")
    form.lose()
    assert form.browser.get(form.send().url).text.count("You are logged out everywhere") == 1


@pytest.fixture(params=["app", "recovery"])
def second_step(request, alice, time):
    TOTP.activate(alice, KEY)
    codes = RecoveryCodes.activate(alice).get_unused_codes()
    browser = Browser()
    log_in(browser)
    return browser.form(SECOND_STEP, code=code_for(KEY) if request.param == "app" else codes[0])


def test_a_code_whose_answer_is_lost_still_logs_in(second_step):
    assert second_step.lose().url == second_step.send().url == "/"
    assert second_step.browser.name == "Alice"


def test_a_code_stays_spent_after_logging_out(second_step):
    browser = second_step.browser
    before = copy.deepcopy(browser.cookies)
    second_step.send()
    log_out(browser)
    for prepare in (lambda: None, lambda: log_in(browser), lambda: browser.cookies.update(before)):
        prepare()
        second_step.send()
        assert browser.name == ""


def test_two_factor_login_is_turned_on_and_off_through_lost_answers(alice, time):
    browser, path = Browser(), "/accounts/2fa/totp/activate/"
    log_in(browser)
    browser.form("/accounts/reauthenticate/", password=PASSWORD).send()
    on = browser.form(path, code=code_for(browser.get(path).context["form"].secret))
    on.lose()
    codes = browser.get(on.send().url).context["unused_codes"]
    assert codes
    assert not any(code.encode() in kept() for code in codes)
    off = browser.form("/accounts/2fa/totp/deactivate/")
    assert off.lose().url == off.send().url
    assert not alice.authenticator_set.exists()


def test_a_reset_whose_answer_is_lost_logs_in_and_spends_its_link(alice):
    key = f"{user_pk_to_url_str(alice)}-{default_token_generator.make_token(alice)}"
    browser, link = Browser(), f"/accounts/password/reset/key/{key}/"
    form = browser.form(browser.get(link).url, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert form.lose().url == form.send().url
    assert browser.name == "Alice"
    assert Browser().get(link).context["token_fail"]


def test_the_first_administrator_gets_in_though_the_link_is_spent():
    fields = {"username": "chief", "password1": PASSWORD, "password2": PASSWORD}
    form = Browser().form(first_administrator.issue_link(), **fields)
    assert form.lose().url == form.send().url == "/administration/"
    assert form.browser.name == "chief"


def test_a_move_is_taken_back_once(monkeypatch):
    monkeypatch.setattr("boardgames.matches.playing.chance.randrange", lambda *_: 0)
    match = move(open_table(listed=False, bots=(1,)))
    form = Browser("north").form(f"/matches/{match.code}/take-back/")
    assert form.lose(HTMX).status_code == form.send(HTMX).status_code == 200
    assert fresh(match).moves_made[0] == 0


def test_logging_in_again_by_the_same_form_does_not_revive_the_old_session(alice):
    form = Browser().form(LOGIN, login="Alice", password=PASSWORD)
    first = form.send().cookies["sessionid"].value
    log_out(form.browser)
    assert form.send().cookies["sessionid"].value != first
    assert form.browser.name == "Alice"


def test_nothing_that_is_kept_holds_a_password_a_session_or_a_private_link(alice):
    guest = User.objects.create_user("finch", is_guest=True)
    link = f"/accounts/guest/{guest.pk}/{guests.key_of(guest)}/"
    answer = Browser().form(LOGIN, login="Alice", password=PASSWORD, next=link).send()
    assert answer.url == link
    assert caches["receipts"]._cache
    for secret in (PASSWORD, answer.cookies["sessionid"].value, guests.key_of(guest)):
        assert secret.encode() not in kept()


def test_even_unsealed_a_receipt_holds_no_session_key(alice):
    answer = log_in(Browser())
    receipt = receipts.Form(answer.wsgi_request).recall(receipts.Receipt)
    assert "sessionid=" in repr(receipt)
    assert answer.cookies["sessionid"].value not in repr(receipt)


def test_a_reset_link_is_shown_once_and_its_repeat_says_so(alice):
    User.objects.create_superuser("chief")
    form = Browser("chief").form("/administration/players/Alice/", action="reset-link")
    link = re.search(r"/accounts/password/reset/key/[\w-]+", form.lose().text)[0]
    again = form.send().text
    assert "That was already done." in again
    assert link not in again


def test_a_second_resignation_shows_the_result_uncovered():
    form = Browser("north").form(f"/matches/{start().code}/resign/")
    form.send(HTMX)
    again = form.send(HTMX)
    assert again.status_code == 200
    assert 'data-status="over"' in again.text
    assert "already over" not in again.text


def test_a_form_outlives_logging_out_and_in_within_another_tab(alice):
    browser = Browser()
    log_in(browser)
    form = browser.form(TABLES)
    log_out(browser)
    assert form.send().url.startswith(LOGIN)
    log_in(browser)
    assert form.send().url == Match.objects.get(host=alice).get_absolute_url()


def test_a_login_without_a_key_changes_the_csrf_secret(alice):
    browser = Browser()
    form = browser.form(TABLES)
    browser.form(LOGIN, login="Alice", password=PASSWORD, repeat_key="").send()
    assert form.send().status_code == 403


def test_a_key_excuses_neither_a_wrong_token_nor_another_origin():
    form = Browser("north").form(TABLES)
    assert form.send(csrfmiddlewaretoken="x" * 64).status_code == 403
    assert form.send({"Origin": "http://elsewhere.test"}).status_code == 403
    assert not Match.objects.exists()


def test_a_move_never_asks_for_a_receipt(monkeypatch):
    match = start()
    seat = match.to_move[0]
    fields = {"move": legal_moves(match, seat)[0], "version": version_of(match, seat)}
    form = Browser(match.seated[seat].name).form(f"/matches/{match.code}/move/", **fields)
    monkeypatch.setattr(receipts, "caches", None)
    assert [form.send().status_code for _ in range(2)] == [302, 409]


def test_files_are_told_apart_by_their_content():
    browser = Browser()
    fields = browser.form("/replays/").fields

    def upload(name):
        record = f'{{"format":1,"game":"soluna","players":["{name}","b"],"first":0,"events":[]}}'
        file = SimpleUploadedFile("match.json", record.encode())
        return browser.post("/replays/", fields | {"file": file}).url

    assert upload("one") == upload("one") != upload("two")


def test_a_repeat_that_has_waited_too_long_says_that_it_will_count_once(monkeypatch):
    monkeypatch.setattr(receipts, "PATIENCE_SECONDS", 0)
    form = Browser("north").form(TABLES)
    with receipts.Form(form.send().wsgi_request).alone():
        answer = form.send()
    assert (answer.status_code, answer["Retry-After"]) == (503, "3")
    assert "It will count only once." in answer.text


@pytest.mark.django_db(transaction=True)
def test_taps_that_race_all_become_the_one_guest():
    form = Browser().form(f"/matches/{open_table().code}/join/", nickname="finch")
    taps = [Form(Browser(), form.path, form.fields) for _ in range(3)]
    for tap in taps:
        tap.browser.cookies = copy.deepcopy(form.browser.cookies)
    assert {answer.status_code for answer in at_once(*(tap.send for tap in taps))} == {302}
    assert {tap.browser.name for tap in taps} == {"finch"}
    assert User.objects.count() == 2


def test_without_scripts_back_fetches_a_form_again():
    client = Client()
    assert "no-store" in client.get("/games/soluna/")["Cache-Control"]
    client.cookies["detected_zone"] = "UTC"
    assert "no-store" not in client.get("/games/soluna/").get("Cache-Control", "")


def test_a_board_and_the_admin_have_keys_too():
    User.objects.create_superuser("north")
    browser = Browser("north")
    for path in (start().get_absolute_url(), f"/admin/accounts/user/{player('south').pk}/change/"):
        page = browser.get(path).text
        assert hidden_in(page)
        assert page.count('name="repeat_key"') == page.count('name="csrfmiddlewaretoken"')
