"""A program with a token, for the tests."""

import json

from django.test import Client

from boardgames.api import document, v1
from boardgames.tokens import issuing


class Program:
    def __init__(self, player, *, read_only=False):
        self.player = player
        self.secret = issuing.issue(player, "test", read_only=read_only)
        headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, route, **query):
        return self.client.get(f"/api/v1/{route}", query)

    def post(self, route, **fields):
        body = json.dumps(fields) if fields else ""
        return self.client.post(f"/api/v1/{route}", body, "application/json")

    def move(self, match, move=None):
        fields = {"move": move or match["legal"][0], "version": match["version"]}
        return self.post(f"matches/{match['id']}/move", **fields)


def answer(response):
    assert response.status_code == 200, response.content
    return response.json()


def refusal(response):
    """Its status and its code."""
    assert set(response.json()) == {"code", "error"}
    assert response.json()["error"]
    return response.status_code, response.json()["code"]


def described():
    return document.of(v1.api)


def operations(*methods):
    """Every route's method and path, as in `matches/{code}`."""
    return [
        (method.upper(), path.removeprefix("/api/v1/"))
        for path, its_methods in described()["paths"].items()
        for method in its_methods
        if not methods or method.upper() in methods
    ]
