"""What only the organiser's controls need."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from boardgames.tournaments.models import State, Status
from boardgames.tournaments.overview import Overview, Player, RoundView, TableView

_CLAIMS_SHOWN = 3


def context(event: Overview) -> dict[str, object]:
    tournament = event.tournament
    players = sorted(event.players, key=lambda player: player.name.casefold())
    return {
        "removable": [one for one in players if one.state != State.REMOVED],
        "swappable": _by_table(event.draft) if event.draft else [],
        "claimed": [] if tournament.is_finished else _awaiting_them(event),
        "desk_invites": tournament.status == Status.OPEN,
    }


def _awaiting_them(event: Overview) -> list[TableView]:
    """Results that no other player can confirm, as the rest of the table has no phone."""
    claimed = (table for one in event.rounds for table in one.tables if table.claimed_by)
    return [table for table in claimed if devices(table) == 1][:_CLAIMS_SHOWN]


def devices(table: TableView) -> int:
    return sum(bool(seat.player.user_id) for seat in table.seats)


def _by_table(draft: RoundView) -> list[tuple[str, list[Player]]]:
    groups = [
        (_("Table %(number)s") % {"number": table.number}, [seat.player for seat in table.seats])
        for table in draft.tables
    ]
    return [*groups, (pgettext("a round off", "Bye"), list(draft.byes))] if draft.byes else groups
