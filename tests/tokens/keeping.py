"""Tokens and bots, made as people make them: through the pages."""

import re

from boardgames.tokens import issuing
from tests.playing import client_of

SECRET = r"bg_[A-Za-z0-9]{40}"


def secret_in(response):
    assert response.status_code == 200
    return re.search(SECRET, response.text)[0]


def new_token(person="north", **fields):
    return secret_in(client_of(person).post("/accounts/tokens/", {"name": "Laptop", **fields}))


def ask_for_bot(name="robby", owner="north"):
    return client_of(owner).post("/accounts/bots/", {"username": name})


def new_bot(name="robby", owner="north"):
    return secret_in(ask_for_bot(name, owner))


def works(secret):
    return issuing.recognise(secret) is not None
