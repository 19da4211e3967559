"""The OpenAPI document: django-ninja's account of the requests, and msgspec's of the answers."""

import inspect
import json
from functools import lru_cache
from typing import Any, get_type_hints

import msgspec
from django.conf import settings
from ninja import NinjaAPI

from boardgames.api import gate, table_fields
from boardgames.api.refusals import JSON, RefusalJson
from boardgames.api.routes import ROUTERS
from boardgames.api.stream import lines
from boardgames.api.stream.response import CONTENT_TYPE
from games.match_json import MatchJson, NoView
from games.registry import Game, all_games

_Json = dict[str, Any]

_REF = "#/components/schemas/{name}"
_INTRODUCTION = """\
Send a token in the header `Authorization: Bearer bg_…`. Cookies count for nothing. A body is one \
JSON object. Later releases may add routes, fields and codes, so ignore those you do not know.

A token can make {most:,} requests in {seconds} seconds. No token can open, join, move in or read \
a rated match, or one in an event that admits no bots, until it is over."""
_REFUSALS = {
    "401": "`token_needed` or `bad_token`: there is no token, or it has ended.",
    "403": "Not allowed. On any route: `api_off`, `members_only`, `read_only` and "
    "`closed_to_programs`.",
    "404": "`no_such_match` and the like, or `not_found` for an unknown route.",
    "409": "Things have moved on, as when it is not your turn. Read the match again.",
    "413": "`too_large`: the body is over 1 MiB.",
    "422": "The request is wrong: `bad_json`, `bad_field` with the field's name, `illegal_move`.",
    "429": "`too_many_…` or `busy`. The header `Retry-After` gives the seconds to wait.",
    "503": "`unavailable`: the site cannot reach its data. It has `Retry-After` too.",
}
_PATH_PARTS = {
    "code": "Its `id`.",
    "name": "A player's name, in any letter case.",
    "slug": "A game's slug.",
}


def of(api: NinjaAPI) -> _Json:
    """Shared, so leave it as it is."""
    return _built(api, tuple(all_games()))


@lru_cache(1)
def _built(api: NinjaAPI, games: tuple[Game, ...]) -> _Json:
    document: _Json = json.loads(json.dumps(api.get_openapi_schema(path_prefix=gate.PREFIX)))
    most, seconds = settings.LIMITS["api_requests"]
    document["info"]["description"] = _INTRODUCTION.format(most=most, seconds=seconds)
    answers = _answers()
    views = {game.slug: _view_of(game) for game in games}
    kinds = [*answers.values(), *views.values(), lines.EndLine, RefusalJson, NoView]
    refs, schemas = msgspec.json.schema_components(kinds, ref_template=_REF)
    ref = dict(zip(kinds, refs, strict=True))
    _describe_views(schemas, {slug: ref[view] for slug, view in views.items()}, ref[NoView])
    schemas[MatchJson.__name__]["required"] = MatchJson.__struct_fields__  # Defaults are sent too.
    components = document["components"]
    components["schemas"] |= {**schemas, "NewTable": table_fields.schema()}
    components["responses"] = {status: _refusal(status, ref[RefusalJson]) for status in _REFUSALS}
    for methods in document["paths"].values():
        for method, operation in methods.items():
            _describe(method, operation, ref[answers[operation["operationId"]]])
    return document


def _answers() -> dict[str, Any]:
    """The type of each operation's answer, by its id."""
    views = (
        operation.view_func
        for router in ROUTERS
        for path in router.path_operations.values()
        for operation in path.operations
    )
    kinds = {view.__name__: get_type_hints(view)["return"] for view in views}
    return kinds | {"stream": lines.MatchLine}


def _view_of(game: Game) -> Any:
    if game.view_json is None:
        return NoView
    return get_type_hints(game.view_json).get("return", dict[str, Any])


def _describe_views(schemas: _Json, views: _Json, no_view: _Json) -> None:
    del schemas[msgspec.Struct.__name__]
    schemas[NoView.__name__]["maxProperties"] = 0
    fields = schemas[MatchJson.__name__]["properties"]
    shapes = [
        {**view, "description": f"For `{slug}`."} for slug, view in views.items() if view != no_view
    ]
    fields["view"] = {"description": fields["view"]["description"], "anyOf": [*shapes, no_view]}


def _refusal(status: str, schema: _Json) -> _Json:
    response = {"description": _REFUSALS[status], "content": {JSON: {"schema": schema}}}
    if status in ("429", "503"):
        wait = {"required": True, "description": "Seconds.", "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": wait}
    return response


def _describe(method: str, operation: _Json, answer: _Json) -> None:
    statuses = {"401", "403", "429", "503"}
    statuses |= {"409", "413", "422"} if method == "post" else set()
    for parameter in operation["parameters"]:
        if parameter["in"] == "path":
            parameter["description"] = _PATH_PARTS[parameter["name"]]
        statuses |= {"404"} if parameter["in"] == "path" else {"422"}
    if "description" in operation:
        operation["description"] = inspect.cleandoc(operation["description"])
        statuses |= {"409"} if "`not_over`" in operation["description"] else set()
    content = {JSON: {"schema": answer}}
    if operation["operationId"] == "stream":
        end = {"$ref": _REF.format(name=lines.EndLine.__name__)}
        content = {CONTENT_TYPE: {"schema": {"anyOf": [answer, end]}}}
    if operation["operationId"] == "open_table":
        new_table = {"$ref": _REF.format(name="NewTable")}
        operation["requestBody"]["content"][JSON]["schema"] = new_table
    operation["responses"] = {
        "200": {"description": "Done.", "content": content},
        **{status: {"$ref": f"#/components/responses/{status}"} for status in sorted(statuses)},
    }
