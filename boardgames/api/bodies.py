"""JSON in and out. Answers are msgspec's structs, which the stream and the arena share."""

import json
from typing import Any

import msgspec
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import Form
from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from ninja.parser import Parser
from ninja.renderers import BaseRenderer

from boardgames.api.refusals import JSON
from boardgames.web import text
from boardgames.web.refusals import Invalid


class Reader(Parser):
    """Whatever the content type says, since `curl -d` calls everything a form."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        try:
            sent = request.body.decode(json.detect_encoding(request.body))
            fields = msgspec.json.decode(sent, type=dict[str, Any])
        except (ValueError, RecursionError) as error:
            sentence = _("The body must be one JSON object: %(cause)s") % {"cause": error}
            raise Invalid(sentence, code="bad_json") from None
        return _cleaned(fields)

    def parse_querydict(
        self, data: MultiValueDict[str, Any], list_fields: list[str], request: HttpRequest
    ) -> dict[str, Any]:
        return _cleaned(super().parse_querydict(data, list_fields, request))


def _cleaned(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: text.clean(v) if isinstance(v, str) else v for name, v in fields.items()}


class Writer(BaseRenderer):
    media_type = JSON

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return msgspec.json.encode(data)


def bad_field(name: str, reason: object) -> Invalid:
    return Invalid(f"{name[:60]}: {reason}", code="bad_field")


def require_valid(form: Form) -> None:
    """A page's form, whose first error becomes the refusal."""
    for name, (error, *_others) in form.errors.as_data().items():
        if name == NON_FIELD_ERRORS:
            raise Invalid(error.messages[0], code=error.code or "bad_terms")
        raise bad_field(name, error.messages[0])
