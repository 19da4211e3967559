"""How a table gets its result: from its match, from its players, or from the organiser.

None of this changes a match or a rating.
"""

from collections.abc import Sequence
from functools import partial

from django.db.models import Q
from django.utils.translation import gettext as _

from boardgames.matches import presence
from boardgames.matches.models import Match, Origin, Seat, Visitor
from boardgames.matches.models import Status as MatchStatus
from boardgames.matches.outcome import Ending
from boardgames.tournaments import changing, notices, pairing, standings
from boardgames.tournaments.changing import as_organiser, locked, publish
from boardgames.tournaments.models import (
    Deed,
    Entrant,
    Format,
    State,
    Status,
    Table,
    Tournament,
    UnreadResult,
    Verdict,
)
from boardgames.web.refusals import Invalid, NotAllowed, Outdated
from boardgames.web.transactions import afterwards, retrying

_STANDS_OVER_A_MATCH = (Verdict.ORGANISER, Verdict.CLOSING)


def follow(match: Match) -> None:
    if match.origin != Origin.TOURNAMENT:
        return
    for key, code in Table.objects.filter(match=match).values_list("pk", "round__tournament__code"):
        UnreadResult.objects.create(table_id=key)
        afterwards(partial(_read_now, code))


@retrying
def _read_now(code: str) -> None:
    with locked(code) as tournament:
        if read_matches(tournament):
            publish(tournament)


def read_matches(tournament: Tournament) -> bool:
    """Take in the matches that have ended or been annulled. Returns whether a table changed."""
    unread = dict(
        UnreadResult.objects.filter(table__round__tournament=tournament).values_list("pk", "table")
    )
    tables = Table.objects.of(tournament).filter(
        Q(pk__in=unread.values()) | Q(verdict=""), match__status=MatchStatus.OVER
    )
    changed = False
    for table in tables.exclude(verdict__in=_STANDS_OVER_A_MATCH):
        changed |= _read_match(tournament, table)
    if unread:
        UnreadResult.objects.filter(pk__in=unread).delete()
    return changed


def _read_match(tournament: Tournament, table: Table) -> bool:
    match = Match.objects.with_players().get(tournament_table=table)
    entrants = entrants_at(table)
    if match.ending == Ending.ABORTED and not match.annulled:
        came = [_came(match, seat, entrants[seat.number]) for seat in match.seated]
        verdict, places = Verdict.WALKOVER, walkover(came)
        if not table.verdict:
            for entrant, was_there in zip(entrants, came, strict=True):
                if not was_there:
                    offline = entrant.is_bot and not _online_at_the_end(match, entrant)
                    sit_out(tournament, entrant, was_offline=offline)
    else:
        verdict, places = Verdict.MATCH, [seat.rank for seat in match.seated if seat.rank]
    if (table.verdict, table.places) == (verdict, places):
        return False
    decide(tournament, table, verdict, places)
    return True


def _came(match: Match, seat: Seat, entrant: Entrant) -> bool:
    """One whose first turn never came was there, if the site had any sign of them."""
    if match.moves_made[seat.number]:
        return True
    if match.leaver in (None, seat.number) or not entrant.is_present:
        return False
    if seat.shown or match.pace.days:
        return True
    return presence.since(match.started_at).filter(user=seat.user_id).exists()


def _online_at_the_end(match: Match, bot: Entrant) -> bool:
    """One that was connected to the end, and did not move, would fail its next opponent too."""
    return presence.since(match.ended_at).filter(user=bot.user_id).exists()


def walkover(came: Sequence[bool]) -> list[int]:
    """Those who came share the first place. If nobody did, there is no result."""
    return [1 if there else 1 + sum(came) for there in came] if any(came) else []


def sit_out(tournament: Tournament, entrant: Entrant, *, was_offline: bool = False) -> None:
    if entrant.is_present and not tournament.is_finished:
        entrant.state, entrant.was_offline = State.ABSENT, was_offline
        entrant.save(update_fields=["state", "was_offline"])
        if entrant.is_bot:
            notices.take_back(tournament, entrant, notices.OFFLINE)
        knockout = tournament.format == Format.KNOCKOUT
        notices.tell(tournament, [entrant], notices.KNOCKED_OUT if knockout else notices.SAT_OUT)


def entrants_at(table: Table) -> list[Entrant]:
    found = Entrant.objects.select_related("user").in_bulk(table.seats)
    return [found[key] for key in table.seats]


def decide(tournament: Tournament, table: Table, verdict: Verdict, places: Sequence[int]) -> None:
    """Stores a result, and does what follows from it. The caller publishes the tournament."""
    table.verdict, table.places, table.claim, table.claimed_by = verdict, list(places), [], None
    table.save()
    if tournament.format != Format.ROUND_ROBIN:
        pairing.drop_draft(tournament)
    standings.store_places(tournament)
    changing.call_again(entrants_at(table))


def table_at(tournament: Tournament, round_number: int, number: int, key: int | None) -> Table:
    """`key` is the table's id as a page saw it: one that is played again has new seats."""
    changing.require_not_cancelled(tournament)
    tables = Table.objects.of(tournament).select_related("round")
    if (table := tables.filter(round__number=round_number, number=number).first()) is None:
        refusal = _("Round %(round)s has no table %(table)s.")
        raise Invalid(refusal % {"round": round_number, "table": number}, code="no_such_table")
    if key not in (None, table.pk):
        raise Outdated(_("That table has changed. This is how it stands now."), code="outdated")
    return table


def _as_ranks(table: Table, places: Sequence[int]) -> list[int]:
    """So that 1,1,2 and 1,1,3 are the same result."""
    if table.round.started_at is None:
        raise Outdated(_("That round has not started yet."), code="not_started")
    seats = len(table.seats)
    if places and (len(places) != seats or min(places) != 1 or max(places) > seats):
        refusal = _("Give each of the %(seats)s players a place, from 1 to %(seats)s.")
        raise Invalid(refusal % {"seats": seats}, code="bad_places")
    return [1 + sum(other < own for other in places) for own in places]


@retrying
def settle(
    code: str,
    organiser: Visitor,
    round_number: int,
    number: int,
    places: Sequence[int],
    key: int | None = None,
) -> None:
    """Enter or correct any table's result. No places means no result."""
    with as_organiser(code, organiser) as (tournament, actor):
        table = table_at(tournament, round_number, number, key)
        ranks = _as_ranks(table, places)
        if table.verdict and table.places == ranks:
            return
        if tournament.format == Format.KNOCKOUT and ranks.count(1) != 1:
            _require_time_for_a_replay(tournament, table)
        deed = Deed.CORRECTED if table.verdict else Deed.SETTLED
        changing.record(
            tournament, actor, deed, round=round_number, table=number, entrants=table.seats,
            places=ranks,
        )  # fmt: skip
        decide(tournament, table, Verdict.ORGANISER, ranks)
        kind = notices.SETTLED
        notices.tell(tournament, entrants_at(table), kind, but=actor, round=round_number)


def _require_time_for_a_replay(tournament: Tournament, table: Table) -> None:
    later = tournament.rounds.filter(number__gt=table.round.number, started_at__isnull=False)
    if tournament.status == Status.OVER or later.exists():
        refusal = _("It is too late to play this table again, so it needs a winner.")
        raise Invalid(refusal, code="winner_needed")


@retrying
def report(
    code: str,
    player: Visitor,
    round_number: int,
    number: int,
    places: Sequence[int],
    key: int | None = None,
) -> None:
    """A player's word on their real board. It counts once another player there says the same."""
    with locked(code) as tournament:
        table = table_at(tournament, round_number, number, key)
        entrants = entrants_at(table)
        own = [n for n, one in enumerate(entrants) if player.pk and one.user_id == player.pk]
        if not own or is_gone(entrants[own[0]]):
            raise NotAllowed(_("You have no seat at this table."), code="no_seat")
        if not table.real_board:
            raise Invalid(_("This table is played online."), code="not_a_real_board")
        if not (ranks := _as_ranks(table, places)):
            raise Invalid(
                _("Only the organiser can leave a table without a result."), code="no_places"
            )
        if table.verdict and table.places == ranks:
            return
        if table.verdict:
            refusal = _("This table already has a result. The organiser can correct it.")
            raise Outdated(refusal, code="already_decided")
        if (table.claim, table.claimed_by) == (ranks, own[0]):
            return
        if table.claim == ranks:
            decide(tournament, table, Verdict.PLAYERS, ranks)
        else:
            table.claim, table.claimed_by = ranks, own[0]
            table.save()
            changing.call_again(entrants)
        publish(tournament)


def is_gone(entrant: Entrant) -> bool:
    """Whether they can no longer speak for their table."""
    user = entrant.user
    # One who is inactive and yet present is a guest whose account is about to take over.
    shut_out = user is not None and (user.is_banned or not (user.is_active or entrant.is_present))
    return shut_out or entrant.state == State.REMOVED
