"""Giving a sanction, and undoing one."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.chat import talking
from boardgames.chat.models import Message
from boardgames.lobby import withdrawing
from boardgames.matches import finishing
from boardgames.matches.annulling import set_annulled
from boardgames.matches.models import Match
from boardgames.moderation import (
    annulling,
    cases,
    logged,
    notices,
    powers,
    renaming,
    staff,
    standing,
)
from boardgames.moderation.models import Appeal, Kind, Sanction
from boardgames.web.refusals import Invalid, NotAllowed, Outdated
from boardgames.web.transactions import action, afterwards

TIMED = (Kind.MUTE, Kind.BAR, Kind.BAN)
ON_A_MATCH = (Kind.STOP, Kind.ANNUL)
DOUBLE_TAP = timedelta(seconds=10)
_REPEATABLE = (Kind.WARN, *TIMED)


@dataclass(frozen=True)
class Shown:
    """The newest report and sanction on the page from which a moderator decides, by key."""

    report: int = 0
    sanction: int | None = None


@action
def impose(
    moderator: User,
    player: User,
    kind: str,
    reason: str,
    *,
    until: datetime | None = None,
    match: Match | None = None,
    message: Message | None = None,
    shown: Shown | None = None,
) -> Sanction:
    sanction = Sanction(
        player=player, moderator=moderator, kind=kind, reason=reason, until=until, match=match
    )
    player = _take_up(moderator, sanction, shown)
    _take_effect(moderator, sanction, message)
    announce(sanction)
    # Afterwards, as no match may be locked after a player.
    for one in (player, *player.bots.all()):
        if kind == Kind.BAN:
            afterwards(partial(withdrawing.from_everything, one))
        elif kind == Kind.BAR:
            afterwards(partial(withdrawing.from_tables, one))
    return sanction


@action
def annul_since(
    moderator: User, player: User, since: datetime, reason: str, *, shown: Shown | None = None
) -> Sanction:
    """One decision on all of the player's results since then, but for the moderator's own."""
    sanction = Sanction(player=player, moderator=moderator, kind=Kind.ANNUL, reason=reason)
    _take_up(moderator, sanction, shown)
    matches = annulling.results_since(player, since).exclude(seats__user=moderator)
    if not (keys := list(matches.values_list("pk", flat=True))):
        raise Outdated(_("They have no result to annul since that day."), code="nothing_to_annul")
    announce(sanction, matches=len(keys))
    annulling.begin(sanction, keys)
    return sanction


def _take_up(moderator: User, sanction: Sanction, shown: Shown | None) -> User:
    """Lock the player, and check that this moderator may decide now."""
    if not sanction.reason.strip():
        raise Invalid(_("Give a reason."), code="reason_needed")
    player = sanction.player = _lock(sanction.player, sanction.match)
    powers.require_judge(moderator, player)
    if sanction.counts_against:
        powers.require_sanctionable(player)
    require_undecided(moderator, player, sanction.kind, shown or Shown())
    cases.hold(moderator, player)
    return player


def require_undecided(moderator: User, player: User, kind: str, shown: Shown) -> None:
    """Refuse a decision that is made without knowing of another on the same matter."""
    given = player.sanctions.standing().filter(moderator__isnull=False, as_guest=False)
    alike = Q(kind=kind, kind__in=_REPEATABLE)
    if shown.sanction is None:
        lately = Q(created_at__gt=timezone.now() - cases.CLAIM_LASTS)
        given = given.filter(alike, lately).exclude(moderator=moderator)
    else:
        given = given.filter(alike | ~Q(moderator=moderator), pk__gt=shown.sanction)
    if other := given.first():
        refusal = _("%(name)s has already decided this: %(sanction)s. Look at the case again.")
        raise Outdated(
            refusal % {"name": other.moderator, "sanction": other}, code="already_decided"
        )
    closed = player.cases.filter(reports=shown.report, closed_at__isnull=False)
    if closed.exclude(claimed_by=moderator).exists():
        raise Outdated(
            _("Another moderator has already decided and closed this case."), code="already_decided"
        )


def announce(sanction: Sanction, **details: object) -> None:
    """Store a sanction on a locked player, make it bite, log it and tell them."""
    if not sanction.counts_against:
        sanction.seen_at = timezone.now()  # The match itself tells all its players.
    sanction.save()
    renaming.retire_name(sanction)
    if sanction.counts_against:
        standing.derive(sanction.player, reload_pages=sanction.moderator is not None)
        notices.tell(sanction.player, notices.SANCTIONED, sanction.pk)
    if sanction.until and sanction.kind != Kind.RENAME:
        details["until"] = sanction.until.isoformat()
    log.record(
        sanction.moderator,
        logged.SANCTIONS[sanction.kind],
        sanction.player,
        subject=sanction.match.code if sanction.match else "",
        reason=sanction.reason,
        **details,
    )


def _lock(player: User, match: Match | None) -> User:
    if match:
        Match.objects.lock([match.pk])
    return standing.lock(player)


def _take_effect(moderator: User, sanction: Sanction, message: Message | None) -> None:
    if sanction.kind == Kind.RENAME:
        renaming.take_name(sanction)
    elif sanction.kind == Kind.HIDE:
        assert message is not None
        _hide(sanction, message)
    elif sanction.kind in ON_A_MATCH:
        code = _match_of_others(moderator, sanction).code
        if sanction.kind == Kind.STOP:
            finishing.stop(code)
        else:
            set_annulled(code, True)
    elif _repeats(sanction):
        raise Outdated(_("That has already been done."), code="already_done")


def _repeats(sanction: Sanction) -> bool:
    lately = sanction.player.sanctions.standing().filter(created_at__gt=timezone.now() - DOUBLE_TAP)
    return lately.filter(kind=sanction.kind, reason=sanction.reason).exists()


def _hide(sanction: Sanction, message: Message) -> None:
    if not sanction.player.chat_messages.filter(pk=message.pk, hidden=False).exists():
        raise Outdated(_("That message is already hidden, or gone."), code="already_done")
    sanction.message_id, sanction.quote = message.pk, message.in_words
    talking.set_hidden(message, True)


def _match_of_others(moderator: User, sanction: Sanction) -> Match:
    match = sanction.match
    if match is None:
        raise Outdated(_("There is no such match."), code="no_such_match")
    if match.seat_of(moderator):
        raise NotAllowed(
            _("You played in this match, so another moderator decides."), code="involved"
        )
    return match


@action
def undo(moderator: User, sanction: Sanction, reason: str) -> None:
    """Whoever gave a sanction may take it back. That also grants an appeal against it."""
    if not reason.strip():
        raise Invalid(_("Give a reason."), code="reason_needed")
    own = sanction.moderator_id == moderator.pk
    powers.require_judge(moderator, sanction.player, None if own else sanction)
    reverse(moderator, sanction, reason)
    _settle_undone(sanction, reason)


def _settle_undone(sanction: Sanction, reason: str) -> None:
    if appeal := Appeal.objects.open().filter(sanction=sanction).first():
        appeal.decided_at, appeal.granted, appeal.answer = timezone.now(), True, reason
        appeal.save()
        staff.call_off(appeal)
    if appeal or sanction.counts_against:
        notices.tell(sanction.player, notices.UNDONE, sanction.pk)


def reverse(moderator: User, sanction: Sanction, reason: str) -> None:
    """Call it in a transaction."""
    player = sanction.player = _lock(sanction.player, sanction.match)
    if player.deleted_at and sanction.counts_against:
        raise NotAllowed(_("This account has been deleted."), code="account_deleted")
    if sanction.kind == Kind.STOP:
        raise Invalid(_("A match that was ended cannot be resumed."), code="cannot_resume")
    row = Sanction.objects.standing().filter(pk=sanction.pk)
    in_force = row.in_force().exists()
    if not row.update(undone_at=timezone.now(), undo_reason=reason):
        raise Outdated(_("That has already been done."), code="already_done")
    renaming.free_name(sanction)
    if sanction.kind == Kind.RENAME and in_force:  # Otherwise they keep the name that they chose.
        renaming.give_name_back(sanction)
    elif sanction.kind == Kind.ANNUL and sanction.match:
        set_annulled(_match_of_others(moderator, sanction).code, False)
    elif sanction.kind == Kind.ANNUL:
        annulling.follow(sanction)
    elif sanction.kind == Kind.HIDE and sanction.message_id:
        for message in Message.objects.filter(pk=sanction.message_id):
            talking.set_hidden(message, False)
    if sanction.counts_against:
        standing.derive(player)
    subject = sanction.match.code if sanction.match else ""
    log.record(moderator, logged.UNDONE, player, subject=subject, reason=reason, kind=sanction.kind)
    for copy in sanction.copies.in_force():
        # Afterwards, as players are locked by rising key.
        afterwards(partial(_undo_copy, moderator, copy, reason))


@action
def _undo_copy(moderator: User, copy: Sanction, reason: str) -> None:
    standing.lock(copy.player)
    if Sanction.objects.in_force().contains(copy):
        reverse(moderator, copy, reason)
        _settle_undone(copy, reason)
