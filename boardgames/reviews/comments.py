"""What the review says of each step of a replay, and where a try-again from it starts."""

from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from boardgames.replays import panels
from boardgames.replays.frames import Frame
from boardgames.replays.proposals import Proposal
from boardgames.reviews import wording
from boardgames.reviews.asking import reviewable
from boardgames.reviews.models import Judgement
from boardgames.reviews.story import last_copied


@dataclass(frozen=True)
class Retry:
    event: int
    """How many events are kept."""
    seat: int


@panels.annotator
def comment(request: HttpRequest, frame: Frame) -> Frame:
    replay, match = frame.replay, frame.replay.match
    if match is None or not reviewable(match) or not replay.move_count:
        return frame
    is_deal = frame.event in replay.deals
    # A deal is judged by the position that the next move faced.
    event = frame.event + 1 if is_deal else frame.event
    copied = event <= last_copied(replay)
    judged = Judgement.objects.filter(review__match=match, event=event)
    judgement = None if copied else judged.first()
    own = match.side_of(request.user)
    proposal = retry = None
    if judgement and judgement.better and not is_deal:
        before = replay.position_at(event - 1)
        proposal = Proposal.of(replay.game, before, judgement.seat, judgement.better)
        retry = Retry(event - 1, judgement.seat)
    elif to_move := frame.position.to_move:
        retry = Retry(frame.event, own.number if own else to_move[0])
    showing = proposal is not None and request.GET.get("better") == "1"
    context = {
        "frame": frame,
        "address": replay.url(frame.event, frame.seat),
        "text": _text(frame, judgement, is_deal=is_deal, copied=copied),
        "basis": judgement and wording.basis(judgement),
        "proposal": proposal,
        "showing": showing,
        "retry": retry,
        "other_seat": retry and own and retry.seat != own.number and replay.names[retry.seat],
    }
    markup = render_to_string("reviews/comment.html", context, request)
    return replace(frame, comment=markup, proposal=proposal if showing else None)


def _text(frame: Frame, judgement: Judgement | None, *, is_deal: bool, copied: bool) -> str:
    if copied:
        return _("This step was copied from the original match.")
    if judgement is None:
        return _("This step has not been reviewed.")
    if is_deal:
        return wording.outlook(judgement, frame.replay.names[judgement.seat])
    assert frame.replay.game.mind is not None
    return wording.verdict(judgement, frame.replay.game.mind.stake)
