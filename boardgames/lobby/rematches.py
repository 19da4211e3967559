"""The same players at a new table."""

from dataclasses import replace

from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.lobby import one_device, tables
from boardgames.matches import filing, starting
from boardgames.matches.changing import locked
from boardgames.matches.models import Match, Origin, Status, Visitor
from boardgames.matches.scene import Scene
from boardgames.matches.starting import Terms
from boardgames.matches.storage.records import record_of
from boardgames.web.refusals import NotAllowed, Outdated
from boardgames.web.transactions import retrying


@retrying
def ask(code: str, player: Visitor) -> Scene:
    """Open the match's one rematch, or sit down at it if someone else asked first."""
    filing.file_all(Match.objects.filter(code=code))  # So that it starts from the new ratings.
    with locked(code) as match:
        seat = match.seat_of(player)
        if seat is None or seat.user is None:
            raise NotAllowed(
                _("Only those who played this match can ask for a rematch."), code="no_seat"
            )
        if match.status != Status.OVER:
            raise Outdated(_("Finish this match before you ask for a rematch."), code="not_over")
        if not match.may_rematch:
            raise NotAllowed(_("This match has no rematch."), code="no_rematch")
        if match.rematch is None and match.origin == Origin.POSITION:
            match.rematch = _from_the_same_position(match, seat.number, seat.user)
        elif match.rematch is None and match.one_device:
            match.rematch = one_device.start(match.game, seat.user, Terms.of(match))
        elif match.rematch is None or match.rematch.status == Status.CANCELLED:
            terms = Terms.of(match)
            others = [other.user for other in match.seated if other.user and other != seat]
            side = seat.number if match.start_position else 0
            match.rematch = tables.open_table(
                match.game, seat.user, terms, others, rematch_of=match, side=side
            )
        return tables.join(match.rematch.code, player)


def _from_the_same_position(match: Match, seat: int, player: User) -> Match:
    record = record_of(match)
    opening = replace(record, events=record.events[: match.copied_events])
    terms = Terms.of(match)
    return starting.start(
        match.game, {seat: player}, terms, origin=Origin.POSITION, opening=opening
    )
