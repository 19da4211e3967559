"""The reference page, drawn from the OpenAPI document."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe

from boardgames.accounts.models import Policy
from boardgames.api import gate
from games.registry import all_games

_Json = dict[str, Any]


@dataclass(frozen=True)
class _Field:
    name: str
    kind: SafeString
    words: SafeString
    required: bool


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    if not Policy.current().api_allowed:
        return render(request, "api/off.html")
    from boardgames.api import document, v1  # Not at the start: see `gate`.

    described = document.of(v1.api)
    schemas, refusals = described["components"]["schemas"], described["components"]["responses"]
    games = all_games()
    context = {
        "root": request.build_absolute_uri(gate.PREFIX),
        "game": next((game for game in games if game.mind), games[0]),
        "introduction": _paragraphs(described["info"]["description"]),
        "groups": _groups(described["paths"], schemas),
        "refusals": {status: _marked(one["description"]) for status, one in refusals.items()},
        "shapes": _shapes(described["paths"], schemas),
    }
    return render(request, "api/reference.html", context)


def _groups(paths: _Json, schemas: _Json) -> dict[str, list[_Json]]:
    groups: dict[str, list[_Json]] = {}
    for path, methods in paths.items():
        for method, operation in methods.items():
            [answer] = operation["responses"]["200"]["content"].values()
            route = {
                "id": operation["operationId"],
                "method": method.upper(),
                "path": path.removeprefix(gate.PREFIX),
                "summary": operation["summary"],
                "paragraphs": _paragraphs(operation.get("description", "")),
                "takes": list(_taken_by(operation, schemas)),
                "answer": _kind(answer["schema"], schemas),
            }
            groups.setdefault(operation["tags"][0], []).append(route)
    return groups


def _taken_by(operation: _Json, schemas: _Json) -> Iterator[_Field]:
    for one in operation["parameters"]:
        if one["in"] != "path":
            kind, words = _kind(one["schema"], schemas), _marked(one["description"])
            yield _Field(one["name"], kind, words, one["required"])
    for body in operation.get("requestBody", {}).get("content", {}).values():
        yield from _fields(schemas[_name(body["schema"])], schemas)


def _shapes(paths: _Json, schemas: _Json) -> list[_Json]:
    """Of answers, in the order of the routes, each followed by its parts."""
    answers = [one["responses"]["200"] for methods in paths.values() for one in methods.values()]
    shown = dict.fromkeys(_names_in(answers, schemas))
    return [
        {
            "name": name,
            "words": _marked(schemas[name].get("description", "")),
            "fields": list(_fields(schemas[name], schemas)),
        }
        for name in shown
        if "properties" in schemas[name]
    ]


def _names_in(part: object, schemas: _Json) -> Iterator[str]:
    if isinstance(part, dict) and "$ref" in part:
        yield _name(part)
        yield from _names_in(schemas[_name(part)], schemas)
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _names_in(inner, schemas)


def _fields(shape: _Json, schemas: _Json) -> Iterator[_Field]:
    for name, field in shape["properties"].items():
        words = _marked(field.get("description", ""))
        yield _Field(name, _kind(field, schemas), words, name in shape.get("required", ()))


def _name(schema: _Json) -> str:
    return str(schema["$ref"]).rpartition("/")[2]


def _kind(schema: _Json, schemas: _Json) -> SafeString:
    """In a notation like JSON's own, which needs no translation."""
    if "$ref" in schema:
        if "enum" in schemas[name := _name(schema)]:
            return _kind(schemas[name], schemas)
        return format_html('<a href="#{0}">{0}</a>', name)
    if "enum" in schema:
        return _either([json.dumps(value) for value in schema["enum"]])
    if "anyOf" in schema:
        return _either([_kind(one, schemas) for one in schema["anyOf"]])
    if items := schema.get("items"):
        return format_html("[{}]", _kind(items, schemas))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return format_html("{{string: {}}}", _kind(values, schemas))
    kinds = schema.get("format") or schema.get("type", "any")
    return _either([kinds] if isinstance(kinds, str) else kinds)


def _either(kinds: list[str]) -> SafeString:
    return format_html_join(" | ", "{}", ([kind] for kind in kinds))


def _paragraphs(words: str) -> list[SafeString]:
    return [_marked(paragraph) for paragraph in words.split("\n\n") if paragraph]


def _marked(words: str) -> SafeString:
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(words)))
