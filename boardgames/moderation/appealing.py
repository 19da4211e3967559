"""A player's one appeal against a sanction, and its answer."""

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.matches.models import Match
from boardgames.moderation import logged, notices, powers, sanctioning, staff, standing
from boardgames.moderation.models import Appeal, Kind, Sanction
from boardgames.web.refusals import Outdated
from boardgames.web.transactions import action


@action
def appeal(sanction: Sanction, text: str) -> Appeal:
    standing.lock(sanction.player)
    if not Sanction.objects.standing().filter(pk=sanction.pk).exists():
        raise Outdated(_("That decision has already been undone."), code="already_undone")
    made, created = Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})
    if not created:
        raise Outdated(
            _("You have already appealed against that decision."), code="already_appealed"
        )
    staff.call_to_appeal(made)
    return made


@action
def decide(moderator: User, appeal: Appeal, answer: str, *, granted: bool) -> None:
    sanction, now = appeal.sanction, timezone.now()
    powers.require_appeal_judge(moderator, sanction)
    if sanction.match_id:
        Match.objects.lock([sanction.match_id])
    standing.lock(sanction.player)
    undecided = Appeal.objects.open().filter(pk=appeal.pk)
    if not undecided.update(decided_at=now, granted=granted, answer=answer):
        raise Outdated(_("This appeal has already been answered."), code="already_answered")
    if granted and sanction.kind == Kind.STOP:
        # The match cannot go on, but it no longer stands against the player.
        Sanction.objects.filter(pk=sanction.pk).update(undone_at=now, undo_reason=answer)
    elif granted:
        sanctioning.reverse(moderator, sanction, answer)
    staff.call_off(appeal)
    action = logged.APPEAL_GRANTED if granted else logged.APPEAL_REFUSED
    log.record(moderator, action, sanction.player, reason=answer, kind=sanction.kind)
    notices.tell(sanction.player, notices.APPEAL_DECIDED, appeal.pk, granted=granted)
