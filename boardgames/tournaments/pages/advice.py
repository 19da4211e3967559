"""What one visitor should do now: the first thing on a tournament's page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from boardgames.matches.models import Visitor
from boardgames.tournaments import entering
from boardgames.tournaments.models import Format, State, Status, Verdict
from boardgames.tournaments.overview import Overview, Player, RoundView, TableView
from boardgames.tournaments.pages import wording
from boardgames.web.refusals import Refusal


@dataclass(frozen=True)
class Advice:
    headline: str
    text: str = ""
    tables: tuple[TableView, ...] = ()
    """Their own, at which they are awaited."""
    join: str = ""
    """The label of the button that enters them."""
    needs_account: bool = False
    is_out: bool = False


def for_visitor(event: Overview, visitor: Visitor) -> Advice:
    tournament, me = event.tournament, event.player_of(visitor.pk)
    if tournament.status == Status.CANCELLED:
        return Advice(_("This tournament was cancelled."))
    if tournament.status == Status.OVER:
        deserted = (
            event.cut_short and len(event.present) < 2 and tournament.format != Format.KNOCKOUT
        )
        why = _("It ended early, with fewer than two players left.") if deserted else ""
        return Advice(_at_the_end(event, me), why)
    own = tuple(table for table in event.tables_of(me) if table.started and not table.verdict)
    if me and tournament.format == Format.KNOCKOUT and is_out(event, me):
        return Advice(_("You are out"), _("Stay to watch the other tables."), is_out=True)
    if me is None or me.state != State.PRESENT:
        return _to_an_outsider(event, visitor, me, own)
    if own and tournament.is_league:
        return Advice(_("Your matches"), _("As one ends, your next starts by itself."), own)
    if own:
        number = {"number": own[0].number}
        if own[0].claimed_by == me:
            return Advice(_("Your result is entered"), tables=own)
        if own[0].claimed_by:
            return Advice(_("Confirm the result"), tables=own)
        if own[0].real_board:
            return Advice(_("Go to table %(number)s") % number, tables=own)
        return Advice(_("Your match is on"), tables=own)
    return _while_waiting(event, me)


def is_last_round(event: Overview) -> bool:
    """Whether a newcomer to a Swiss would get no round to play."""
    return event.tournament.format == Format.SWISS and len(event.rounds) >= max(
        event.round_count, 1
    )


def _at_the_end(event: Overview, me: Player | None) -> str:
    own = next((row for row in event.standings if row.player == me), None)
    if own is None:
        return _("This tournament is over.")
    if own.rank == 1 and sum(row.rank == 1 for row in event.standings) == 1:
        return _("You won the tournament!")
    place = {"place": own.rank, "count": len(event.standings)}
    return _("Your place: %(place)s of %(count)s") % place


def _to_an_outsider(
    event: Overview, visitor: Visitor, me: Player | None, own: tuple[TableView, ...]
) -> Advice:
    try:
        entering.require_entry(event.tournament, visitor)
    except Refusal as refusal:
        if me is None and visitor.pk == event.tournament.organiser_id:
            return Advice(_("You are the organiser"))
        closed = refusal.code == "account_needed"
        return Advice(_("You are watching"), refusal.message, own, needs_account=closed)
    late = event.tournament.status == Status.PLAYING and not event.tournament.is_league
    text = _("It has started. You can still enter, and play from the next round.") if late else ""
    if late and is_last_round(event) and not (me and me.seed):
        return Advice(_("You are watching"), _("The last round has started."))
    if me and me.state == State.INVITED:
        return Advice(_("You are invited"), text, own, _("Accept the invitation"))
    if me and me.state == State.ABSENT:
        text = _("You missed your match, so you are not paired until you say that you are back.")
        return Advice(_("You are sitting out"), text, own, _("I am back"))
    if me and me.seed:
        text = _("You keep your points. A round that you miss is worth nothing.")
        return Advice(_("You are sitting out"), text, own, _("I am back"))
    if visitor.pk == event.tournament.organiser_id:
        return Advice(_("You are the organiser"), join=_("Play too"))
    return Advice(_("Play in this tournament"), text, join=_("Enter the tournament"))


def is_out(event: Overview, me: Player) -> bool:
    """The latest round decides, as a correction never pairs a started one again."""
    if not event.rounds or me.seed is None or me in event.rounds[-1].byes:
        return False
    for table in event.rounds[-1].tables:
        if seat := table.seat_of(me):
            return bool(table.verdict) and seat.place != 1
    return True


def _while_waiting(event: Overview, me: Player) -> Advice:
    called = _("When your round starts, any page of this site calls you.")
    so_far = _so_far(event, me)
    if event.draft and (coming := _in_round(event.draft, me)):
        return Advice(coming, so_far or called)
    if event.tournament.status == Status.OPEN:
        # A nickname that was taken has been given a number.
        name = _("You play as %(name)s.") % {"name": me.name}
        if event.tournament.is_league:
            called = _("You are told when your matches start.")
        return Advice(_("You are in"), f"{name} {called}")
    if event.tournament.is_league:
        if all(table.verdict for table in event.tables_of(me)):
            return Advice(_("You have played all your matches"))
        return Advice(_("Your next match starts once an opponent is free"))
    latest = event.rounds[-1]
    if me in latest.byes:
        return Advice(_("You have a bye in this round"), _bye(event))
    for table in latest.tables:
        if (seat := table.seat_of(me)) and seat.points is not None:
            if len(event.rounds) >= event.round_count:
                return Advice(_("Wait for the last tables"), so_far)
            return Advice(_("Wait for the next round"), f"{so_far} {called}")
        if seat:
            return Advice(_("Your table is about to start"))
    return Advice(_("You play from the next round"), called)


def _so_far(event: Overview, me: Player) -> str:
    """How their latest round went, and where that leaves them."""
    tables = event.rounds[-1].tables if event.rounds else ()
    for table in tables:
        if (seat := table.seat_of(me)) and seat.points is not None:
            scored = {"number": table.round, "points": wording.points(seat.points)}
            said = [_("Your points in round %(number)s: %(points)s.") % scored]
            # The board said that the match has no result.
            if table.verdict == Verdict.WALKOVER and seat.place == 1:
                said.insert(0, _("You won by a walkover."))
            own = next((row for row in event.standings if row.player == me), None)
            if own and event.tournament.format != Format.KNOCKOUT:
                place = {"place": own.rank, "count": len(event.standings)}
                said.append(_("Your place so far: %(place)s of %(count)s.") % place)
            return " ".join(said)
    return ""


def _in_round(draft: RoundView, me: Player) -> str:
    if me in draft.byes:
        return _("Next round: you have a bye")
    for table in draft.tables:
        if table.seat_of(me):
            others = wording.names(seat.player for seat in table.seats if seat.player != me)
            words = _("Next round: table %(number)s, against %(names)s")
            return words % {"number": table.number, "names": others}
    return ""


def _bye(event: Overview) -> str:
    if event.tournament.format == Format.KNOCKOUT:
        return _("You go on to the next round.")
    return _("It is worth 1 point.") if event.tournament.format == Format.SWISS else ""
