"""Junk in any field or any part of a path gets an answer, and leaves no error in the log."""

import logging
import os
import re
from random import Random

import pytest
from django.db import DataError
from django.test import Client

from boardgames.accounts.models import User
from tests.playing import client_of
from tests.whole_site.routes import rows

ALWAYS = ("a\0b", "9" * 30)
TEXTS = (
    *("-1", "0", "2147483648", "32768", "1e999", "NaN", "٣", "²", "9" * 5000, "x" * 20_000),
    *("", " ", "\r\nX: y", "\u202e", "ß" * 30, "%", "..", "//[", "http://[", "{0}%(a)s"),
    *("2030-02-30", "0001-01-01", "9999-12-31"),
)
OTHERS = (None, ["1", "2"], b"\xff\xfe", b"\xed\xa0\x80")
"""Missing, repeated, and not UTF-8."""
DRAWN = int(os.environ.get("TEST_JUNK", "1"))
"""For each field, beyond those that it always gets. With 30, each gets them all."""


def junk_for(row, name, choices):
    """Seeded by the field, so that a new route changes no other's draw."""
    return *ALWAYS, *Random(f"{row} {name}").sample(choices, min(DRAWN, len(choices)))


@pytest.fixture
def send(asker, caplog):
    wrong = []

    def send(row, **changes):
        caplog.clear()
        status = asker.ask(row.insider, row, **changes).status
        errors = [one for one in caplog.records if one.levelno >= logging.ERROR or one.exc_info]
        if status >= 500 or errors:
            cause = errors and (errors[0].exc_info or [0, errors[0].message])[1]
            wrong.append(f"{row} {changes!r:.90}: {status} {cause!r:.90}")

    send.wrong = wrong
    return send


def test_the_database_refuses_a_nul_here_as_postgresql_does(_as_strict_as_postgresql):  # noqa: PT019
    with pytest.raises(DataError):
        User.objects.filter(email="a\0b").exists()


def test_a_way_back_that_is_no_address_is_ignored(db):
    assert Client().get("/accounts/login/", {"next": "http://["}).status_code == 200


@pytest.mark.parametrize("number", ALWAYS)
def test_the_admin_refuses_what_is_no_rows_number(db, number, caplog):
    chief = client_of(User.objects.create_user("chief", is_staff=True, is_superuser=True))
    chosen = {"action": "end_matches", "index": 0, "_selected_action": number}
    assert chief.post("/admin/matches/match/", chosen).status_code == 400
    for field in ("_to_field", "snapshot"):
        assert chief.get("/admin/matches/match/", {field: number}).status_code == 400
    assert not caplog.records


@pytest.mark.parametrize("query", ["_to_field=", f"q={'x' * 20_000}"], ids=["empty", "long"])
def test_the_admin_refuses_a_query_that_it_would_trip_over(db, query, caplog):
    chief = User.objects.create_superuser("chief")
    for path in (f"/admin/accounts/user/{chief.pk}/change/", "/admin/accounts"):
        assert client_of(chief).get(f"{path}?{query}").status_code == 400
    assert not caplog.records


def test_junk_in_any_field(asker, send):
    tried = set()
    for row, place, name in asker.fields(rows()):
        tried.add(name)
        for junk in junk_for(row, name, TEXTS + OTHERS):
            send(row, **{place: {name: junk}})
    assert not send.wrong, "\n".join(send.wrong)
    assert {"lowest_rating", "watched_words", "page", "q", "email", "seat", "next"} <= tried


def test_junk_in_any_part_of_a_path(send):
    for row in rows():
        for part in re.findall(r"{(\w+)}", row.path):
            for junk in junk_for(row, part, TEXTS):
                send(row, parts={part: junk})
    assert not send.wrong, "\n".join(send.wrong)
