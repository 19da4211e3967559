"""A program that uses a served site through its public routes, with cookies of its own."""

import html
import re
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.sync.client import connect

PASSWORD = "seven discs at dusk"


@dataclass
class Answer:
    status: int
    text: str
    location: str

    @property
    def version(self):
        found = re.search(r'name="version" value="([^"]*)"', self.text)
        return found and found[1]

    @property
    def moves(self):
        found = re.search(r'<select name="move".*?</select>', self.text, re.DOTALL)
        values = re.findall(r'<option value="([^"]*)"', found[0] if found else "")
        return [html.unescape(value) for value in values]


class Script:
    def __init__(self, site, name=None):
        """With a name, it signs up."""
        self.site = site
        self.cookies = {}
        self.get("/accounts/signup/")
        if name:
            fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
            assert self.post("/accounts/signup/", **fields).status == 302

    @property
    def headers(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def get(self, path):
        return self._send("GET", path, None, self.headers)

    def post(self, path, **fields):
        body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"]})
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._send("POST", path, body, self.headers | form)

    def socket(self, path, origin=None):
        url = f"{self.site.socket_url}/ws{path}"
        origin = origin or self.site.url
        return connect(url, origin=origin, additional_headers=self.headers, proxy=None)

    def _send(self, method, path, body, headers):
        with closing(HTTPConnection("127.0.0.1", self.site.port, timeout=30)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: c.value for name, c in SimpleCookie(header).items()}
            return Answer(response.status, response.read().decode(), response.getheader("Location"))
