"""A bot's hints in a set position are analysis too, so the board's two guards hold for them."""

from typing import Any

from django.utils.translation import gettext as _

from boardgames.analysis import closing, looks
from boardgames.matches.models import Match
from boardgames.matches.signals import match_started
from boardgames.matches.storage.records import start_of
from boardgames.web.refusals import NotAllowed


@match_started.vital
def _guard(match: Match, **kwargs: Any) -> None:
    if not (match.start_position and match.is_practice):
        return
    if closing.closed_by(match.host, match.game):
        refusal = _("Finish your live match of %(game)s before you play from a set position.")
        raise NotAllowed(refusal % {"game": match.game.title}, code="in_a_live_match")
    looks.note(match.host, start_of(match))
