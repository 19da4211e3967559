"""The review in a replay's side column. Drawing it asks for the review."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _

from boardgames.bots.practice import level_for
from boardgames.matches.pace import Speed
from boardgames.replays import panels
from boardgames.replays.frames import Frame
from boardgames.reviews import wording
from boardgames.reviews.asking import ask_for, reviewable
from boardgames.reviews.chart import Chart
from boardgames.reviews.luck import luck_and_play
from boardgames.reviews.models import Judgement, State
from boardgames.reviews.story import Story, chances
from boardgames.web.responses import by_htmx
from games.minds import LEVELS


@dataclass(frozen=True)
class Line:
    """A judgement in the list of turning points, or in the table."""

    event: int
    round: int
    name: str
    verdict: str
    basis: str
    chance: str
    mistake: bool


@panels.side.register
def panel(request: HttpRequest, frame: Frame) -> tuple[str, dict[str, object]] | None:
    context = review_context(request, frame)
    if not (context and (match := frame.replay.match)):
        return None
    terms = {
        "levels": LEVELS,
        "usual_level": level_for(match),
        "was_timed": match.pace.speed != Speed.UNTIMED,
    }
    return "reviews/panel.html", context | terms


def review_context(request: HttpRequest, frame: Frame) -> dict[str, object] | None:
    replay, match = frame.replay, frame.replay.match
    total = sum(step.event.seat is not None for step in replay.steps)
    if match is None or not reviewable(match) or not total:
        return None
    own = match.side_of(request.user)
    review = ask_for(match, own.number if own else None, watching=by_htmx(request))
    story = Story(replay, list(review.judgements.all()), own.number if own else None)
    seats = {str(number): number for number in range(len(replay.names))}
    usual = (story.viewer or 0) if frame.seat is None else frame.seat
    seat = seats.get(request.GET.get("chances", "").strip(), usual)
    done = review.state == State.DONE
    told = [each for each in story.judgements if done and story.tells_of(each, seat)]
    viewpoint = "" if frame.seat is None else f"seat={frame.seat}&"
    return {
        "frame": frame,
        "story": story,
        "state": review.state,
        "judged": len(story.judgements),
        "total": total,
        "seat": seat,
        "name": replay.names[seat],
        "query": f"?{viewpoint}chances={seat}&event=",
        "chart": Chart(story, seat),
        "luck": luck_and_play(story, seat) if done else [],
        "caveats": wording.caveats(story, complete=done),
        "turning_points": [_line(story, each, seat) for each in story.turning_points()],
        "rows": [_line(story, each, seat) for each in told],
    }


def _line(story: Story, judgement: Judgement, seat: int) -> Line:
    copied = judgement.event <= story.copied
    return Line(
        event=judgement.event,
        round=story.round_of(judgement),
        name=_("Original match") if copied else story.replay.names[judgement.seat],
        verdict=wording.verdict(judgement, story.stake),
        basis=wording.basis(judgement),
        chance=wording.chance(chances(judgement, seat)[1], exact=judgement.exact),
        mistake=bool(judgement.better),
    )
