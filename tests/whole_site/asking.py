"""Sends one request as one role, and undoes whatever it changed."""

from contextlib import contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from unittest.mock import patch
from urllib.parse import quote, urlencode

from asgiref.sync import async_to_sync
from django.core.cache import cache
from django.db import transaction
from django.http import QueryDict
from django.test import Client
from django.urls import resolve
from django.utils.datastructures import MultiValueDict

from boardgames.accounts.models import Policy
from tests.playing import HTMX


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    cache.clear()
    Policy.forget()


@dataclass
class Answer:
    status: int
    location: str
    content_type: str
    text: str

    @property
    def outcome(self):
        """In the words of routes.txt."""
        if self.location.startswith(("/accounts/login/", "/admin/login/")):
            return "in"
        if self.location:
            return "up" if self.location.startswith("/accounts/signup/") else "go"
        return "ban" if self.status == 403 and "x-ban" in self.text else str(self.status)


class Asker:
    def __init__(self, values, cookies):
        self.values, self.cookies = values, cookies
        self.client = Client(raise_request_exception=False)

    def ask(self, role, row, *, query=None, form=None, parts=None, follow=False):
        """`query`, `form` and `parts` replace fields of the row's own. None leaves one out."""
        values = self.values | (parts or {})
        path = row.path.format_map({name: quote(value) for name, value in values.items()})
        address = f"{path}?{self.encoded(row.query, query)}"
        self.client.cookies = SimpleCookie(self.cookies[role])
        with undone():
            response = self.client.generic(
                "POST" if row.method == "POST" else "GET",
                address,
                self.encoded(row.form, form),
                "application/x-www-form-urlencoded",
                headers=HTMX if row.method == "HTMX" else {},
            )
            if follow and response.get("Location", "").startswith("/"):
                response = self.client.get(response["Location"], follow=True)
            body = async_to_sync(_streamed)(response) if response.streaming else response.content
        kind = response.get("Content-Type", "")
        return Answer(response.status_code, response.get("Location", ""), kind, body.decode())

    def encoded(self, usual, changes=None):
        fields = {name: value.format_map(self.values) for name, value in usual.items()}
        fields |= changes or {}
        return urlencode({k: v for k, v in fields.items() if v is not None}, doseq=True)

    def fields(self, rows):
        """Each field of each view once, as a row, "query" or "form", and its name."""
        found = {}
        for row in rows:
            route = resolve(row.path.format_map(self.values)).route
            for field in self._sought_by(row):
                found.setdefault((route, row.method, field), (row, *field))
        return list(found.values())

    def _sought_by(self, row):
        sought = []

        def noting(method):
            original = getattr(MultiValueDict, method)

            def note(fields, name, *args, **kwargs):
                sought.append((fields, name))
                return original(fields, name, *args, **kwargs)

            return patch.object(QueryDict, method, note)

        # A stray field tells the form, and any copy of it, from the query.
        with noting("__getitem__"), noting("getlist"), noting("__contains__"):
            self.ask(row.insider, row, form={"_form": "1"})
        found = {("form" if "_form" in fields else "query", name) for fields, name in sought}
        found |= {("query", name) for name in row.query} | {("form", name) for name in row.form}
        return sorted(field for field in found if field[1] != "_form")


async def _streamed(response):
    return b"".join([piece async for piece in response])
