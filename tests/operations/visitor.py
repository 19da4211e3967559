"""Plain HTTP to a served site, where a refusal is an answer like any other."""

import re
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener


class Answer(NamedTuple):
    status: int
    url: str
    headers: object
    text: str


class Visitor:
    def __init__(self, site):
        self.site = site
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def ask(self, path, body=None, **headers):
        try:
            response = self.opener.open(Request(self.site.url + path, body, headers), timeout=30)
        except HTTPError as refusal:
            response = refusal
        with response:
            text = response.read().decode(errors="replace")
            return Answer(response.status, response.url, response.headers, text)

    def submit(self, page, **fields):
        """Send the form of a page that was fetched earlier."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        body = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        return self.ask(page.url.removeprefix(self.site.url), body)
