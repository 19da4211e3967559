"""Sends forms as a browser does: with a token and a key, and an answer that can be lost."""

import copy
import re
from urllib.parse import urlencode

from django.test import Client

from tests.playing import player


def hidden_in(page):
    """The token and the key of a page's first form."""
    names = ("csrfmiddlewaretoken", "repeat_key")
    return {name: re.search(rf'name="{name}" value="(\w+)"', page)[1] for name in names}


class Browser(Client):
    def __init__(self, name=None):
        super().__init__(enforce_csrf_checks=True)
        if name:
            self.force_login(player(name))

    def form(self, path, **fields):
        """Filled in on a page that was just drawn."""
        return Form(self, path, hidden_in(self.get("/accounts/preferences/").text) | fields)

    @property
    def name(self):
        """Whom the site takes it for."""
        return self.get("/conduct/").wsgi_request.user.get_username()


class Form:
    def __init__(self, browser, path, fields):
        self.browser, self.path, self.fields = browser, path, fields

    def send(self, headers=None, **changes):
        body = urlencode(self.fields | changes, doseq=True)
        kind = "application/x-www-form-urlencoded"
        return self.browser.post(self.path, body, kind, headers=headers)

    def lose(self, headers=None):
        """It arrives, but its answer's cookies never do."""
        before = copy.deepcopy(self.browser.cookies)
        response = self.send(headers)
        self.browser.cookies = before
        return response
