"""The OpenAPI document."""

from typing import Any

from ninja import NinjaAPI

from boardgames.api import gate


def of(api: NinjaAPI) -> dict[str, Any]:
    return dict(api.get_openapi_schema(path_prefix=gate.PREFIX))
