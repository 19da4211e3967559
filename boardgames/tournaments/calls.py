"""Calls an entrant to their real board, and back to the tournament between their matches.

An online table needs no call from here: its match calls its own players.
"""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.matches.calls import Call, Urgency
from boardgames.matches.models import Seat
from boardgames.tournaments import standings
from boardgames.tournaments.models import Entrant, Format, State, Status, Table
from boardgames.web import compiled

_MOST = 5


@calls.source
def _own_tournaments(player: User, here: str) -> Iterator[Call]:
    keys = [key for (key,) in _entries_in_play(player.pk)]
    if not keys or _on_the_clock(player):
        return
    for entrant in Entrant.objects.filter(pk__in=keys).select_related("tournament").order_by("-pk"):
        if call := _call(entrant):
            yield call


@compiled.query
def _entries_in_play(user_id: int) -> QuerySet[Entrant, tuple[int]]:
    entered = Entrant.objects.filter(
        user=user_id, state=State.PRESENT, tournament__status=Status.PLAYING
    )
    return entered.order_by("-pk").values_list("pk")[:_MOST]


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
    """The latest round decides, as a correction never pairs a started one again."""
    latest = standings.played(entrant.tournament)[-1]
    for table in latest.tables:
        if entrant.pk in table.players:
            place = table.places[table.players.index(entrant.pk)] if table.places else 1
            return table.void or place > 1
    return entrant.pk not in latest.byes
