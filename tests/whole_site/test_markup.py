"""What people type stays text."""

import re

import pytest
from django.core import mail
from django.test import Client

from boardgames.notifications.models import Notification
from tests.accounts.visiting import sign_up
from tests.notifications.telling import work
from tests.playing import client_of
from tests.whole_site.routes import rows
from tests.whole_site.world import ADDRESS, markup

pytestmark = pytest.mark.one_database

STORED = {
    *("site", "notice", "conduct", "word", "address", "upload", "chat", "hidden"),
    *("comment", "note", "reason", "appeal", "answer", "undo", "ban", "event", "entrant"),
    *("title", "news", "given", "token"),
}
FAULTS = {
    "a tag": r"<x-",
    "an open quote": r"""('|"&#x27;)&gt;&lt;x-""",
    "escaped twice": r"&amp;lt;x-",
    "run as a template": r"x-\w+&gt;14",
}


def faults_in(answer):
    if not answer.content_type.startswith("text/html"):
        return []
    return [fault for fault, pattern in FAULTS.items() if re.search(pattern, answer.text)]


def test_stored_markup_is_text_on_every_page(asker):
    wrong, shown = [], set()
    for row in rows():
        answer = asker.ask(row.insider, row, follow=True)
        wrong += [f"{row}: {fault}" for fault in faults_in(answer)]
        shown |= set(re.findall(r"&lt;x-(\w+)&gt;", answer.text))
    assert not wrong, "\n".join(wrong)
    assert shown == STORED


def test_markup_in_any_field_comes_back_as_text(asker):
    wrong, echoes = [], 0
    for row, place, name in asker.fields(rows()):
        typed = f"/{markup('typed')}" if name == "next" else markup("typed")
        answer = asker.ask(row.insider, row, **{place: {name: typed}}, follow=True)
        wrong += [f"{row}, {name}: {fault}" for fault in faults_in(answer)]
        echoes += "&lt;x-typed" in answer.text
    assert not wrong, "\n".join(wrong)
    assert echoes > 30


def test_mail_is_plain_text_with_the_words_as_they_were_typed(asker, time):
    work(time, minutes=30)
    assert Notification.objects.exclude(mailed_at=None).exists()
    client = client_of("east")
    client.post("/accounts/password/reset/", {"email": ADDRESS})
    client.post("/accounts/password/reset/", {"email": "nobody@example.org"})
    sign_up(Client(), "newcomer", email="east@example.org")
    assert {letter.to[0] for letter in mail.outbox} == {
        *(ADDRESS, "nobody@example.org", "east@example.org")
    }
    for letter in mail.outbox:
        assert letter.message().get_content_type() == "text/plain"
        assert markup("site") in letter.subject
        assert not re.search(r"&(lt|quot|#x27);", letter.subject + letter.body)
