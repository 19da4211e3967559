"""The organiser's changes to tables that have not started."""

from django.utils.translation import gettext as _

from boardgames.matches.models import Visitor
from boardgames.tournaments import arrangements, changing, pairing, results
from boardgames.tournaments.changing import as_organiser
from boardgames.tournaments.models import Deed, Format
from boardgames.web.refusals import Invalid, Outdated
from boardgames.web.transactions import retrying


@retrying
def swap(code: str, organiser: Visitor, one: int, other: int, number: int | None = None) -> None:
    """Two entrants trade seats, or a seat and a bye, in the round that is drafted.

    `number` is the round that the organiser's page showed.
    """
    with as_organiser(code, organiser) as (tournament, actor):
        changing.require_unfinished(tournament)
        draft = pairing.draft_of(tournament)
        if draft is None or number not in (None, draft.number):
            refusal = _("Seats can be swapped only before their round starts.")
            raise Outdated(refusal, code="no_draft")
        tables = [table for table in draft.tables.all() if {one, other} & set(table.seats)]
        placed = {*draft.byes, *(key for table in tables for key in table.seats)}
        if one == other or not {one, other} <= placed:
            raise Invalid(_("Choose two different players of this round."), code="bad_swap")
        together = any({one, other} <= set(table.seats) for table in tables)
        if tournament.format == Format.ROUND_ROBIN and not together:
            refusal = _("In a round robin, only two players at the same table can swap seats.")
            raise Invalid(refusal, code="bad_swap")
        entrants, traded = changing.entrants_of(tournament), {one: other, other: one}
        arranged = [arrangements.at(tournament, table.seats) for table in tables]
        byes = [arrangements.at(tournament, [key]) for key in draft.byes if key in traded]
        for each in (*arranged, *byes):
            each.seats, each.swapped = [traded.get(key, key) for key in each.seats], True
            each.save()
        draft.byes = [traded.get(key, key) for key in draft.byes]
        draft.save()
        for table, each in zip(tables, arranged, strict=True):
            pairing.arrange(tournament, entrants, table, each)
            table.save()
        if tournament.format == Format.KNOCKOUT and not together:
            # A seed is a place in the bracket.
            tournament.entrants.filter(pk=one).update(seed=entrants[other].seed)
            tournament.entrants.filter(pk=other).update(seed=entrants[one].seed)
        changing.record(tournament, actor, Deed.SWAPPED, round=draft.number, entrants=[one, other])


@retrying
def set_real_board(
    code: str,
    organiser: Visitor,
    round_number: int,
    number: int,
    real: bool,
    key: int | None = None,
) -> None:
    """Move a table that has no match yet to a real board, or back online."""
    with as_organiser(code, organiser) as (tournament, actor):
        changing.require_unfinished(tournament)
        table = results.table_at(tournament, round_number, number, key)
        if table.real_board == real:
            return
        if table.match_id or table.verdict:
            refusal = _("This table has already started online, or has a result.")
            raise Outdated(refusal, code="already_started")
        seated = results.entrants_at(table)
        if not all(entrant.user for entrant in seated):
            refusal = _("Someone at this table has no device, so it needs a real board.")
            raise Invalid(refusal, code="no_device")
        if any(entrant.is_bot for entrant in seated):
            raise Invalid(_("A bot cannot play on a real board."), code="bot_at_the_table")
        table.real_board, table.started_at, table.claim, table.claimed_by = real, None, [], None
        table.save()
        if table.round.started_at is None:
            arranged = arrangements.at(tournament, table.seats)
            arranged.seats, arranged.real_board = table.seats, real
            arranged.save()
        changing.record(tournament, actor, Deed.MOVED, round=round_number, table=number, real=real)
        changing.call_again(seated)
