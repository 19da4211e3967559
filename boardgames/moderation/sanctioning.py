"""Giving a sanction, and undoing one."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.chat import talking
from boardgames.chat.models import Message
from boardgames.lobby import withdrawing
from boardgames.matches import annulling, finishing
from boardgames.matches.models import Match
from boardgames.moderation import cases, logged, notices, powers, renaming, standing
from boardgames.moderation.models import Appeal, Kind, Sanction
from boardgames.notifications.notifying import notify
from boardgames.web.refusals import Invalid, NotAllowed, Outdated
from boardgames.web.transactions import action, afterwards

TIMED = (Kind.MUTE, Kind.BAR, Kind.BAN)
ON_A_MATCH = (Kind.STOP, Kind.ANNUL)
DOUBLE_TAP = timedelta(seconds=10)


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
) -> Sanction:
    if not reason.strip():
        raise Invalid(_("Give a reason."), code="reason_needed")
    player = _lock(player, match)
    powers.require_judge(moderator, player)
    powers.require_sanctionable(player)
    cases.hold(moderator, player)
    sanction = Sanction(
        player=player, moderator=moderator, kind=kind, reason=reason, until=until, match=match
    )
    _take_effect(moderator, sanction, message)
    announce(sanction)
    # Afterwards, as no match may be locked after a player.
    if kind == Kind.BAN:
        afterwards(lambda: withdrawing.from_everything(player))
    elif kind == Kind.BAR:
        afterwards(lambda: withdrawing.from_tables(player))
    return sanction


def announce(sanction: Sanction) -> None:
    """Store a sanction on a locked player, make it bite, log it and tell them."""
    sanction.save()
    standing.derive(sanction.player, reload_pages=sanction.moderator is not None)
    timed = sanction.until and sanction.kind != Kind.RENAME
    log.record(
        sanction.moderator,
        logged.SANCTIONS[sanction.kind],
        sanction.player,
        subject=sanction.match.code if sanction.match else "",
        reason=sanction.reason,
        **({"until": sanction.until.isoformat()} if sanction.until and timed else {}),
    )
    notify(sanction.player_id, notices.SANCTIONED, key=str(sanction.pk))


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
            annulling.set_annulled(code, True)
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
    powers.require_judge(moderator, sanction.player)
    reverse(moderator, sanction, reason)
    appeal = Appeal.objects.open().filter(sanction=sanction)
    appeal.update(decided_at=timezone.now(), granted=True, answer=reason)
    notify(sanction.player_id, notices.UNDONE, key=str(sanction.pk))


def reverse(moderator: User, sanction: Sanction, reason: str) -> None:
    """Call it in a transaction."""
    player = sanction.player = _lock(sanction.player, sanction.match)
    if player.deleted_at:
        raise NotAllowed(_("This account has been deleted."), code="account_deleted")
    if sanction.kind == Kind.STOP:
        raise Invalid(_("A match that was ended cannot be resumed."), code="cannot_resume")
    row = Sanction.objects.standing().filter(pk=sanction.pk)
    if not row.update(undone_at=timezone.now(), undo_reason=reason):
        raise Outdated(_("That has already been done."), code="already_done")
    if sanction.kind == Kind.RENAME:
        renaming.give_name_back(sanction)
    elif sanction.kind == Kind.ANNUL:
        annulling.set_annulled(_match_of_others(moderator, sanction).code, False)
    elif sanction.kind == Kind.HIDE and sanction.message_id:
        for message in Message.objects.filter(pk=sanction.message_id):
            talking.set_hidden(message, False)
    standing.derive(player)
    subject = sanction.match.code if sanction.match else ""
    log.record(moderator, logged.UNDONE, player, subject=subject, reason=reason, kind=sanction.kind)
