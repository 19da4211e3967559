"""A table's fields, as JSON for the page's own form."""

from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.api.bodies import bad_field
from boardgames.api.refusals import ClosedToPrograms
from boardgames.lobby.pages.fields import Switch
from boardgames.lobby.pages.forms import TableForm
from boardgames.web.refusals import Invalid
from games.registry import Game, all_games


def game_named(slug: object) -> Game:
    games = {game.slug: game for game in all_games()}
    if game := games.get(str(slug).lower()):
        return game
    raise bad_field("game", _("Choose one of: %(values)s.") % {"values": ", ".join(games)})


def valid_form(host: User, sent: dict[str, Any]) -> TableForm:
    fields = {name: _as_typed(name, value) for name, value in sent.items() if value is not None}
    form = TableForm(game_named(fields.pop("game", "")), host, fields)
    for name in sorted(fields.keys() - form.fields.keys()):
        raise bad_field(name, _("A table of this game has no such field."))
    if form.terms().rated if form.is_valid() else Switch.is_on(fields.get("rated")):
        raise ClosedToPrograms
    for name, (error, *_others) in form.errors.as_data().items():
        if name == NON_FIELD_ERRORS:
            raise Invalid(error.messages[0], code=error.code or "bad_terms")
        raise bad_field(name, error.messages[0])
    return form


def _as_typed(name: str, value: object) -> str:
    if isinstance(value, list | dict):
        raise bad_field(name, _("Give one value: text, a number, true or false."))
    return str(value).lower() if isinstance(value, bool) else str(value)
