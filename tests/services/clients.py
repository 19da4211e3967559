"""Programs that use a cluster: through its proxy, or straight at one of its web processes."""

import json
import ssl
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie

from websockets.sync.client import connect

from tests.script import Answer, Script

PATIENCE = 30


class Client(Script):
    def __init__(self, cluster, name=None, *, web=None, address="127.0.0.1", forwarded=None):
        """`web` numbers a web process. `address` is the loopback address to call from."""
        self.nginx, self.address, self.forwarded = cluster.nginx, address, forwarded
        self.tls = None
        if web is None:
            self.tls = ssl.create_default_context(cafile=cluster.nginx.certificate)
        super().__init__(cluster.nginx if web is None else cluster.webs[web], name)

    @property
    def headers(self):
        forwarded = {"X-Forwarded-For": self.forwarded} if self.forwarded else {}
        return super().headers | forwarded

    def socket(self, path):
        url = f"{'wss' if self.tls else 'ws'}://127.0.0.1:{self.site.port}/ws{path}"
        options = {"additional_headers": self.headers, "proxy": None, "max_queue": None}
        return connect(url, ssl=self.tls, origin=self.nginx.url, **options)

    def _send(self, method, path, body, headers):
        options = {"timeout": PATIENCE, "source_address": (self.address, 0)}
        if self.tls:
            connection = HTTPSConnection("127.0.0.1", self.site.port, context=self.tls, **options)
        else:
            connection = HTTPConnection("127.0.0.1", self.site.port, **options)
        named = {"Host": self.nginx.url.removeprefix("https://"), "Origin": self.nginx.url}
        with closing(connection):
            connection.request(method, path, body, headers | named)
            self.response = response = connection.getresponse()
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: c.value for name, c in SimpleCookie(header).items()}
            return Answer(response.status, response.read().decode(), response.getheader("Location"))


def hear(socket, kind):
    """The next message of that kind."""
    while (message := json.loads(socket.recv(PATIENCE)))["kind"] != kind:
        pass
    return message


def next_board(socket):
    return Answer(200, hear(socket, "board")["html"], "")


def eventually(attempt):
    """What `attempt` returns, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (outcome := attempt()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return outcome
