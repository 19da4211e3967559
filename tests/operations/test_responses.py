"""What the served site answers whatever the page: headers, limits and error pages."""

import re
import sqlite3
from contextlib import closing

import pytest
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.handlers.exception import response_for_exception

from tests.operations.visitor import Visitor

LIMIT = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
LOGIN = "/accounts/login/"


@pytest.fixture
def visitor(site):
    return Visitor(site)


def assert_styled(visitor, answer, status, heading):
    assert (answer.status, re.findall(r"<h1>(.*?)</h1>", answer.text)) == (status, [heading])
    assert "Traceback" not in answer.text
    sheets = re.findall(r'rel="stylesheet" href="(.*?)"', answer.text)
    assert {visitor.ask(sheet).headers.get_content_type() for sheet in sheets} == {"text/css"}


@pytest.mark.parametrize("path", ["/", LOGIN, "/nowhere/"])
def test_a_page_may_load_only_the_sites_own_files(visitor, path):
    page = visitor.ask(path)
    assert set(page.headers["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
    }
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert not re.search(r'<style| style=| on\w+="|src="(https?:)?//', page.text)


def test_static_files_are_compressed_and_cached_for_good(visitor):
    sheet = re.search(r'href="(/static/css/base\.\w{12}\.css)"', visitor.ask(LOGIN).text)[1]
    headers = visitor.ask(sheet, **{"Accept-Encoding": "gzip"}).headers
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


def test_a_client_cannot_move_the_sites_links(visitor):
    assert "/moved" not in visitor.ask(LOGIN, **{"Daphne-Root-Path": "/moved"}).text


@pytest.mark.parametrize("chunked", [False, True], ids=["declared", "chunked"])
def test_an_oversized_body_gets_413(visitor, chunked):
    body = b"x" * (LIMIT + 1)
    answer = visitor.ask(LOGIN, iter([body]) if chunked else body)
    assert_styled(visitor, answer, 413, "That is too large")
    assert "1.0\xa0MB" in answer.text


def test_a_body_at_the_limit_is_read(visitor):
    visitor.ask(LOGIN)
    assert visitor.ask(LOGIN, b"x" * LIMIT).status == 403


def test_too_many_fields_get_413(visitor):
    fields = {f"field{number}": "" for number in range(settings.DATA_UPLOAD_MAX_NUMBER_FIELDS)}
    assert_styled(visitor, visitor.submit(visitor.ask(LOGIN), **fields), 413, "That is too large")


def test_too_many_files_get_413(visitor):
    part = b'--edge\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\nx\r\n'
    body = part * (settings.DATA_UPLOAD_MAX_NUMBER_FILES + 1) + b"--edge--\r\n"
    visitor.ask(LOGIN)
    answer = visitor.ask(LOGIN, body, **{"Content-Type": "multipart/form-data; boundary=edge"})
    assert answer.status == 413


def test_an_unknown_name_gets_a_styled_400_that_names_the_setting(visitor):
    answer = visitor.ask("/", Host="elsewhere.test")
    assert_styled(visitor, answer, 400, "That request did not work")
    assert "BOARDGAMES_ALLOWED_HOSTS" in answer.text


def test_a_form_without_its_token_gets_a_styled_403(visitor):
    assert_styled(visitor, visitor.ask(LOGIN, b"login=north"), 403, "That form has expired")


@pytest.mark.django_db
def test_a_forbidden_action_gets_a_styled_403(rf):
    page = response_for_exception(rf.get("/"), PermissionDenied())
    assert page.status_code == 403
    assert "<h1>Not allowed</h1>" in page.text
    assert "css/base.css" in page.text


@pytest.mark.parametrize("path", ["/nowhere/", "/static/nothing.css", "/%00", "/%ff"])
def test_an_unknown_address_gets_a_styled_404(visitor, path):
    assert_styled(visitor, visitor.ask(path), 404, "Page not found")


def test_a_fault_gets_a_styled_500_and_its_cause_goes_to_the_log_alone(site, visitor):
    form = visitor.ask(LOGIN)
    with closing(sqlite3.connect(site.database)) as database:
        database.execute("DROP TABLE accounts_user")
    answer = visitor.submit(form, login="north", password="seven discs at dusk")
    assert_styled(visitor, answer, 500, "Something went wrong")
    assert "accounts_user" not in answer.text
    assert "no such table: accounts_user" in site.output
