"""Every text field that any page draws is given what phones, mail and chat programs add."""

import re
import unicodedata
from dataclasses import replace
from html.parser import HTMLParser
from itertools import product

import pytest
from django.conf import settings
from django.core import mail
from django.db import connection

from boardgames.web.pasting import is_password
from tests.whole_site.routes import rows

pytestmark = pytest.mark.one_database

ADDED = "\ufeff\u202a\u202c\u200b\u200e\u2060\u00ad\ufffc"
NOT_TEXT = {"hidden", "radio", "checkbox", "submit", "file", "range", "number", "date"}


class Fields(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        is_text = tag == "textarea" or (tag == "input" and field.get("type") not in NOT_TEXT)
        is_open = "readonly" not in field and field.get("class") != "hidden"
        if is_text and is_open and field.get("name"):
            self.found.append(field)


def drawn_fields(asker):
    """From each route's page, and from the templates, for what only some visitors are shown."""
    for template in settings.TEMPLATES[0]["DIRS"][0].rglob("*.*"):
        for field in Fields(template.read_text()).found:
            yield template.name, field
    pages = {row.path: row for row in rows() if row.method != "POST"}
    for row in rows():
        if row.method == "POST" and row.path in pages:
            continue
        looking = replace(row, method="GET") if row.method == "POST" else row
        for field in Fields(asker.ask(row.insider, looking).text).found:
            yield row, field


def pasted(text):
    first, rest = text[0], unicodedata.normalize("NFD", text[1:]).replace(" ", "\u00a0")
    return f"\ufeff\u202a {first}\u00ad\u2060{rest}\u200b\ufffc\u202c\u200e\u00a0\r\n"


def result(asker, row, place, name, value, meant):
    """What a player sees of it, and every text with `meant` in it that is stored or mailed."""
    written = []

    def note(execute, sql, params, many, context):
        if sql.startswith(("INSERT", "UPDATE")) and not many:
            written.extend(one for one in params or () if isinstance(one, str))
        return execute(sql, params, many, context)

    mail.outbox.clear()
    with connection.execute_wrapper(note):
        answer = asker.ask(row.insider, row, **{place: {name: value}})
    written += [address for message in mail.outbox for address in message.to]
    alerts = re.findall(r'role="alert"[^>]*>(.*?)</(?:p|div)>', answer.text, re.DOTALL)
    left = sorted(set(ADDED) & set(answer.text + "".join(written)))
    return answer.outcome, alerts, [one for one in written if meant in one], left


def test_every_text_field_takes_its_direction_and_pasted_text_as_clean_text(asker):
    drawn = list(drawn_fields(asker))
    secret = {field["name"] for _row, field in drawn if field.get("type") == "password"}
    typed = [(row, field) for row, field in drawn if field["name"] not in secret]
    names = {field["name"] for _row, field in typed if "{{" not in field["name"]}
    assert {"login", "email", "nickname", "text", "conduct", "reason", "opponent", "q"} <= names
    assert secret == set(filter(is_password, secret | names))
    assert not [f"{row} {field['name']}" for row, field in typed if field.get("dir") != "auto"]
    # In such a field, the browser would refuse the text before the site could clean it.
    assert not [row for row, field in typed if field.get("type") == "email"]

    wrong, tried = [], set()
    for row, place, name in asker.fields(rows()):
        if name not in names:
            continue
        tried.add(name)
        usual = getattr(row, place).get(name, "").format_map(asker.values)
        meant = usual or ("new@example.org" if name == "email" else asker.values["rival"])
        expected, got = (result(asker, row, place, name, v, meant) for v in (meant, pasted(meant)))
        names_it = any("U+" in alert for alert in got[1])
        if got != expected and not names_it:
            wrong.append(f"{row} {name}: {got} for {expected}")
    assert not wrong, "\n".join(wrong)
    assert tried == names


def test_every_link_still_leads_to_its_page_with_punctuation_stuck_to_it(asker, client):
    paths = {row.path.format_map(asker.values) for row in rows() if row.method == "GET"}
    for path, stuck in product(paths, [")", ").", "”", "\u200b"]):
        for link in {path, path.removesuffix("/") or path}:
            onward = client.get(link + stuck).get("Location", "")
            assert onward.removesuffix("/") == path.removesuffix("/")
