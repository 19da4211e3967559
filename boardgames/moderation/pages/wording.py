"""Each action as a moderator is offered it, and the stock reasons."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from boardgames.moderation.models import Kind

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Action:
    verb: "StrOrPromise"
    effect: "StrOrPromise"


ACTIONS: dict[str, Action] = {
    Kind.WARN: Action(_("Warn"), _("They have to read your reason. Nothing else changes.")),
    Kind.MUTE: Action(_("Mute"), _("They can play, but cannot chat.")),
    Kind.BAR: Action(
        _("Bar from play"),
        _("They can finish their matches, but cannot start another. Nor can their bots."),
    ),
    Kind.BAN: Action(
        _("Ban"),
        _(
            "They can only appeal, or download or delete their data. They lose their matches in"
            " play, and undoing the ban does not bring those back. Their bots are banned too."
        ),
    ),
    Kind.RENAME: Action(
        _("Force a new name"), _("Their name is removed at once, and they have to choose another.")
    ),
    Kind.HIDE: Action(_("Hide the message"), _("It disappears from the table’s chat.")),
    Kind.STOP: Action(
        _("End the match"), _("It ends now, with no result for anyone. This cannot be undone.")
    ),
    Kind.ANNUL: Action(
        _("Annul the match"),
        _(
            "Its result is struck out, and its rating changes are taken back. Its players are told."
            " It counts against nobody."
        ),
    ),
}
ON_A_PLAYER = (Kind.WARN, Kind.MUTE, Kind.BAR, Kind.BAN, Kind.RENAME)

REASONS = {
    "abuse": _("Insulting or harassing other players."),
    "threats": _("Threats or hateful language."),
    "spam": _("Spam or advertising."),
    "computer": _("Getting help from a computer in a match."),
    "fixing": _("Fixing results or ratings."),
    "stalling": _("Stalling or leaving matches."),
    "name": _("An offensive or misleading name."),
}
AMENDS = _("To make up for a mistake by the site’s staff.")
