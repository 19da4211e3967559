"""A program that reads a served site's stream."""

import json
import re
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection

PATIENCE = 8
"""Less than the time between empty lines, which would push out a line that was held back."""


def new_token(script):
    return re.search(r"bg_\w{40}", script.post("/accounts/tokens/", name="test").text)[0]


@contextmanager
def streaming(port, token, tls=None):
    """The answer, of which only the head has been read."""
    if tls:
        connection = HTTPSConnection("127.0.0.1", port, timeout=PATIENCE, context=tls)
    else:
        connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "gzip"}
    with closing(connection):
        connection.request("GET", "/api/v1/stream", headers=headers)
        with connection.getresponse() as answer:
            yield answer


def opening(answer):
    assert answer.status == 200
    return [json.loads(line) for line in iter(answer.readline, b"\n")]


def next_line(answer):
    while (line := answer.readline()) == b"\n":
        pass
    return json.loads(line)
