"""What must come of particular texts. `test_pasted_text.py` covers every field."""

import pytest
from django.core import mail

from boardgames.accounts.models import Policy, User
from boardgames.audit.models import Entry
from boardgames.moderation.pages import list_views
from tests.playing import client_of

PASSWORD = " plum\u00a0cafe\u0301\u200b orchard "


@pytest.fixture
def chief(db):
    return client_of(User.objects.create_superuser("chief"))


@pytest.fixture
def sign_up(client, db, settings):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "http://testserver"
    fields = {"username": "birch", "password1": "plum orchard 9", "password2": "plum orchard 9"}
    return lambda address: client.post("/accounts/signup/", fields | {"email": address})


def test_a_pasted_name_logs_in_and_a_stored_password_is_left_as_it_is(client, db):
    User.objects.create_user("birch", password=PASSWORD.strip())
    fields = {"login": "birch\u200b", "password": "plum café orchard"}
    assert client.post("/accounts/login/", fields).status_code == 200
    assert client.post("/accounts/login/", fields | {"password": PASSWORD.strip()}).url == "/"


@pytest.mark.parametrize("address", ["b@example.org", "b@bücher.example"])
def test_an_address_that_ends_in_a_direction_mark_gets_its_mail(sign_up, address):
    assert sign_up(f"\u202a{address}\u202c").status_code == 302
    assert [message.to for message in mail.outbox] == [[address]]


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("b@example.org”", "U+201D RIGHT DOUBLE QUOTATION MARK"),
        ("b@example.org。", "U+3002"),
        ("b@aאb.org", "Mail cannot be sent to"),
    ],
)
def test_an_address_that_no_mail_can_reach_makes_no_account(sign_up, address, said):
    assert said in sign_up(address).text
    assert not User.objects.exists()


def test_a_line_break_counts_once(chief):
    conduct = "\r\n".join(["x" * 99] * 100) + "x"
    fields = {"name": "Club", "registration": "open", "conduct": conduct}
    assert chief.post("/administration/settings/", fields).status_code == 302
    assert len(Policy.objects.get().conduct) == 10_000


@pytest.mark.parametrize(
    ("character", "changed", "name"),
    [(" ", "\u00a0", "U+00A0 NO-BREAK SPACE"), ('"', "“", "U+201C LEFT DOUBLE QUOTATION MARK")],
)
def test_a_pasted_record_is_told_which_character_changed(client, db, character, changed, name):
    record = '{"game": "soluna"}'.replace(character, changed)
    assert name in client.post("/replays/", {"text": record}).text


def test_an_unseen_character_inside_a_pasted_records_quotes_is_named(client, db):
    record = """{"format": 1, "game": "soluna", "players": ["a", "b"], "first": 0,\r
        "eve\u00adnts": []}"""
    assert (
        "U+00AD SOFT HYPHEN in line 2, column 13" in client.post("/replays/", {"text": record}).text
    )


@pytest.mark.parametrize(
    ("link", "meant"),
    [
        ("/invitation/key_)", "/invitation/key_/"),
        ("/invitation/key/_", "/invitation/key/"),
        ("/matches/code/です", "/matches/code/"),
        ("/matches/code/replay/?event=12).", "/matches/code/replay/?event=12"),
        ("/players/Zoe\u0308\u200b/", "/players/Zo%C3%AB/"),
    ],
)
def test_a_damaged_link_leads_to_what_was_meant(client, db, link, meant):
    assert client.get(link).url == meant


@pytest.mark.parametrize("link", ["/nowhere/)", "/%2Fexample.org/)", "/?q=(a)", "/?q=a%29"])
def test_any_other_link_is_left_alone(client, db, link):
    assert "Location" not in client.get(link)


@pytest.mark.parametrize("words", ["échange", "ECHANGE d'insultes", "code ÉCH"])
def test_the_log_is_searched_in_any_case_and_accents(chief, words):
    for reason in ("Échange d’insultes", "Spam"):
        Entry.objects.create(action="warn", subject="Code", reason=reason)
    found = chief.get("/moderation/log/", {"text": words}).context["page"]
    assert [entry.reason for entry in found] == ["Échange d’insultes"]


def test_a_search_of_the_log_is_paged_newest_first(chief, monkeypatch):
    monkeypatch.setattr(list_views, "PAGE_SIZE", 2)
    for reason in ("é1", "x", "é2", "é3"):
        Entry.objects.create(action="warn", reason=reason)
    pages = (chief.get("/moderation/log/", {"text": "E", "page": n}) for n in (1, 2))
    assert [entry.reason for one in pages for entry in one.context["page"]] == ["é3", "é2", "é1"]


@pytest.mark.parametrize(
    "search", ["/administration/?name=", "/moderation/?name=", "/admin/accounts/user/?q="]
)
def test_players_are_found_by_part_of_a_name(chief, search):
    for name in ("Émile-B", "birch"):
        User.objects.create_user(name)
    for part in ("ÉMI", "emil%E2%80%8B"):
        page = chief.get(search + part).text
        assert ("Émile-B" in page, "birch" in page) == (True, False)
