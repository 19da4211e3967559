"""The review in a replay's side column. Drawing it asks for the review."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _

from boardgames.bots.practice import level_for
from boardgames.matches.pace import Speed
from boardgames.replays import panels
from boardgames.replays.frames import Frame
from boardgames.reviews import wording
from boardgames.reviews.story import Story, chances
from boardgames.reviews.summary import Summary
from games.minds import LEVELS


@dataclass(frozen=True)
class Line:
    """A judgement in the chart's table."""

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
    summary = Summary.ask(request, frame.replay, frame.seat)
    if summary is None:
        return None
    viewpoint = "" if frame.seat is None else f"seat={frame.seat}&"
    query = f"?{viewpoint}chances={summary.seat}&event="
    return {"frame": frame, "replay": frame.replay, "summary": summary, "query": query}


def table_of(story: Story, seat: int) -> list[Line]:
    """What the chart draws, for keyboards and screen readers."""
    return [
        Line(
            event=each.event,
            round=story.round_of(each),
            name=_("Original match")
            if each.event <= story.copied
            else story.replay.names[each.seat],
            verdict=wording.verdict(each, story.stake),
            basis=wording.basis(each),
            chance=wording.chance(chances(each, seat)[1], exact=each.exact),
            mistake=bool(each.better),
        )
        for each in story.judgements
        if story.tells_of(each, seat)
    ]
