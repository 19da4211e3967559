"""Calls an entrant to their real board, and back to the tournament between their matches.

An online table needs no call from here: its match calls its own players.
"""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.matches.calls import Call, Urgency
from boardgames.matches.models import Seat
from boardgames.tournaments.models import Entrant, Format, State, Status, Table

_MOST = 5


@calls.source
def _own_tournaments(player: User, here: str) -> Iterator[Call]:
    entered = Entrant.objects.filter(
        user=player, state=State.PRESENT, tournament__status=Status.PLAYING
    )
    entrants = list(entered.select_related("tournament").order_by("-pk")[:_MOST])
    if not entrants or _on_the_clock(player):
        return
    for entrant in entrants:
        if call := _call(entrant):
            yield call


def _on_the_clock(player: User) -> bool:
    """A bar that came or went would shift their board."""
    live = Seat.objects.filter(user=player, ended_at=None, match__pace_text__contains="+")
    return live.filter(match__started_at__isnull=False).exists()


def _call(entrant: Entrant) -> Call | None:
    tournament = entrant.tournament
    url, live = tournament.get_absolute_url(), bool(tournament.pace.bank)
    real = Table.objects.of(tournament).undecided().filter(real_board=True)
    own = [table for table in real.select_related("round") if entrant.pk in table.seats]
    for table in own:
        if table.claim and table.claimed_by != table.seats.index(entrant.pk):
            return Call(Urgency.TURN, url, _("Confirm the result"), tournament.name, _("View"))
    if not live:
        return None
    if own and not own[0].claim:
        headline = _("Go to table %(number)s") % {"number": own[0].number}
        game = tournament.game_of(own[0].round.number)
        return Call(Urgency.TURN, url, headline, tournament.name, _("View"), game)
    if tournament.format == Format.KNOCKOUT and _is_out(entrant):
        return None
    return Call(Urgency.WAITING, url, _("Your tournament goes on"), tournament.name, _("View"))


def _is_out(entrant: Entrant) -> bool:
    decided = Table.objects.of(entrant.tournament).exclude(verdict="")
    own = [
        (seats, places)
        for seats, places in decided.values_list("seats", "places")
        if entrant.pk in seats
    ]
    return any(not places or places[seats.index(entrant.pk)] > 1 for seats, places in own[-1:])
