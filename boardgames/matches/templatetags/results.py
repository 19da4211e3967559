"""A match's result in a list: `{{ match|labels|join:" · " }}`, and `match|result_for:player`."""

from dataclasses import dataclass

from django import template
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches.models import Match
from boardgames.matches.outcome import Ending, Result
from boardgames.matches.pages import wording
from games.conclusion_wording import place

register = template.Library()


@dataclass(frozen=True)
class OwnResult:
    text: str
    tone: str
    """The badge's class."""
    counts_as: str
    """In words, where `text` leaves it unsaid."""
    rating_change: int | None
    rating_due: bool


@register.filter
def labels(match: Match) -> list[str]:
    """What it counts for, and how it ended."""
    listed, outcome = wording.stakes_of(match), match.outcome
    if outcome and outcome.annulled:
        listed.append(_("Annulled"))
    elif outcome and outcome.cut_short and outcome.leaver is not None:
        words = {"label": Ending(outcome.ending).label, "value": match.seated[outcome.leaver]}
        listed.append(_("%(label)s: %(value)s") % words)
    elif outcome and outcome.early:
        listed.append(str(Ending(outcome.ending).label))
    return listed


@register.filter
def result_for(match: Match, player: User | None) -> OwnResult | None:
    if not (player and (seat := match.seat_of(player)) and (outcome := match.outcome)):
        return None
    result = Result(outcome.counts_as(seat.number))
    text, tone, unsaid = str(result.label), result.value, ""
    if outcome.decided and outcome.from_position:
        text = _("Practice")
    elif outcome.decided and outcome.one_device:
        text = _("Played")
    elif seat.number not in outcome.winners and (shown := place(outcome, seat.number)):
        # A middle place is no win, though it may well gain points.
        text, unsaid = shown, text
        tone = tone if seat.rank == match.seat_count else Result.NONE
    due = outcome.rating_due(seat.number, seat.rating_change)
    return OwnResult(text, tone, unsaid, seat.rating_change if outcome.rated else None, due)
