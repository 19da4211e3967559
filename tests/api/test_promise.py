"""Version 1 keeps every route and field in promise.txt. Add new ones there, and remove none."""

import re
import subprocess
import sys
from pathlib import Path

from tests.api.programs import described


def _fields(schema, place):
    """Each type of each field, by its path, so that a shape may be renamed or moved."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        yield from _fields(described()["components"]["schemas"][name], place)
    for one in schema.get("anyOf", ()):
        yield from _fields(one, place)
    for name, field in schema.get("properties", {}).items():
        yield from _fields(field, f"{place}.{name}")
    for key, mark in (("items", "[]"), ("additionalProperties", "{}")):
        if isinstance(schema.get(key), dict):
            yield from _fields(schema[key], place + mark)
    kinds = schema.get("enum") or schema.get("type") or []
    for kind in [kinds] if isinstance(kinds, str) else kinds:
        if kind not in ("object", "array"):
            yield f"{place} {kind}"


def _promise():
    match = {"$ref": "#/components/schemas/MatchJson"}
    yield from _fields(match, "match")
    for path, methods in described()["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path.removeprefix('/api/v1/')}"
            yield route
            for parameter in operation["parameters"]:
                if parameter["in"] == "query":
                    yield f"{route} ?{parameter['name']}"
                elif parameter["in"] == "header":
                    yield f"{route} {parameter['name']}:"
            for body in operation.get("requestBody", {}).get("content", {}).values():
                yield from _fields(body["schema"], f"{route} takes ")
            [answer] = operation["responses"]["200"]["content"].values()
            yield from _without_the_match(_fields(answer["schema"], f"{route} gives "))


def _without_the_match(lines):
    """One line stands for a whole match, whose fields are listed once."""
    lines = list(lines)
    places = [line.partition(".revision ")[0] for line in lines if ".revision " in line]
    yield from (f"{place} match" for place in places)
    yield from (line for line in lines if not line.startswith(tuple(f"{p}." for p in places)))


def test_no_route_or_field_is_dropped_or_added_unnoticed():
    stored = Path(__file__).with_name("promise.txt").read_text().splitlines()
    assert sorted(set(_promise())) == sorted(stored)


def test_every_field_is_described():
    for name, schema in described()["components"]["schemas"].items():
        for field, about in schema.get("properties", {}).items():
            assert about.get("description") or name.endswith("Line"), (name, field)


def test_the_reference_shows_every_route_and_every_shape_that_it_links_to(db, client):
    page = client.get("/api/").text
    ids = set(re.findall(r' id="([^"]+)"', page))
    for methods in client.get("/api/v1/openapi.json").json()["paths"].values():
        assert {f"route-{operation['operationId']}" for operation in methods.values()} <= ids
    assert {"MatchJson", "YellowHouseView"} <= set(re.findall(r'href="#([^"]+)"', page)) <= ids
    assert "API=http://testserver/api/v1/" in page


def test_the_references_first_bot_answers_with_a_legal_move(db, client):
    source = re.search(r'id="first-bot-source">(.*?)</code>', client.get("/api/").text, re.S)[1]
    said = subprocess.check_output([sys.executable, "-c", source], input=b'{"legal": ["a>b"]}\n')
    assert said == b'{"move": "a>b"}\n'
