"""A table's fields, as JSON for the page's own form."""

from typing import Any

from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.api.bodies import bad_field, require_valid
from boardgames.api.refusals import ClosedToPrograms
from boardgames.lobby.pages.fields import Switch
from boardgames.lobby.pages.forms import TableForm
from games.registry import Game, all_games

_FIELDS = {
    "seats": ("integer", "How many play. By default the game's fewest."),
    "pace": ("string", "`untimed` (the default), seconds as in `180+2`, or days as in `3d`."),
    "opponent": ("string", "A name. It makes the table a challenge to that player."),
    "bot": (["integer", "string"], "The level of the site's bots, 1 to 4, or `even`."),
    "visibility": ("string", "`public` (the default), or `link` to keep it out of all lists."),
    "position": ("string", "Where the match begins, in the game's notation."),
    "side": ("integer", "Your seat, with a `position`. By default the one that is to move."),
    "lowest_rating": ("integer", "Of those who may join."),
    "highest_rating": ("integer", "Of those who may join."),
    "rated": ("boolean", "A token cannot open a rated table, so leave it out or send false."),
}


def schema() -> dict[str, Any]:
    """With every game's options."""
    slugs = [game.slug for game in all_games()]
    fields: dict[str, dict[str, Any]] = {
        "game": {"type": "string", "enum": slugs, "description": "The game's slug."}
    }
    for name, (kind, words) in _FIELDS.items():
        fields[name] = {"type": kind, "description": words}
    for game in all_games():
        for option in game.rules.options:
            field = fields.setdefault(option.name, {"enum": [], "description": ""})
            field["enum"] = list(dict.fromkeys([*field.get("enum", ()), *option.values]))
            words = f"An option of `{game.slug}`. By default `{option.default}`."
            field["description"] = f"{field['description']} {words}".strip()
    return {"type": "object", "properties": fields, "required": ["game"]}


def game_named(slug: object) -> Game:
    games = {game.slug: game for game in all_games()}
    if game := games.get(str(slug).lower()):
        return game
    raise bad_field("game", _("Choose one of: %(values)s.") % {"values": ", ".join(games)})


def valid_form(host: User, sent: dict[str, Any]) -> TableForm:
    fields = {name: _as_typed(name, value) for name, value in sent.items() if value is not None}
    form = TableForm(game_named(fields.pop("game", "")), host, fields)
    for name in sorted(fields.keys() - form.fields.keys()):
        known = _("Choose one of: %(values)s.") % {"values": ", ".join(_names(form))}
        raise bad_field(name, " ".join([_("A table of this game has no such field."), known]))
    if form.terms().rated if form.is_valid() else Switch.is_on(fields.get("rated")):
        raise ClosedToPrograms
    require_valid(form)
    return form


def _names(form: TableForm) -> list[str]:
    return [name for name in schema()["properties"] if name == "game" or name in form.fields]


def _as_typed(name: str, value: object) -> str:
    if isinstance(value, list | dict):
        raise bad_field(name, _("Give one value: text, a number, true or false."))
    return str(value).lower() if isinstance(value, bool) else str(value)
