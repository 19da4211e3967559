from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Struct
from ninja import Router

from boardgames.api.bearer import TokenRequest
from boardgames.api.refusals import Missing
from boardgames.api.routes.history import finished_match
from boardgames.replays.replay import Replay
from boardgames.reviews.accuracy import accuracy_of
from boardgames.reviews.models import Judgement, State
from boardgames.reviews.summary import Summary
from games.match_json import about

router = Router(tags=["Finished matches"])


class JudgedMoveJson(Struct, frozen=True):
    event: Annotated[int, about("Its number among the record's events, counted from 1.")]
    seat: Annotated[int, about("Who moved.")]
    move: Annotated[str, about("What they played.")]
    exact: Annotated[bool, about("Whether the chances are proved, and so 0 or 1.")]
    chance_before: Annotated[float, about("The mover's, from 0 to 1.")]
    chance_after: Annotated[float, about("The mover's, from 0 to 1.")]
    best: Annotated[list[str], about("The moves that keep the chance.")]
    better: Annotated[str | None, about("Only for a mistake, on what the mover could know.")]


class ReviewJson(Struct, frozen=True):
    status: Annotated[State, about("While it is `pending`, ask again in a few seconds.")]
    stake: Annotated[str, about("What the chances are of winning: the `round` or the `match`.")]
    accuracy: Annotated[
        list[int | None], about("By seat, in percent. Null until done, or with no decision.")
    ]
    moves: Annotated[list[JudgedMoveJson], about("Those that are judged so far.")]


def _judged(judgement: Judgement, replay: Replay) -> JudgedMoveJson:
    return JudgedMoveJson(
        event=judgement.event,
        seat=judgement.seat,
        move=replay.steps[judgement.event - 1].event.text,
        exact=judgement.exact,
        chance_before=round(judgement.before, 3),
        chance_after=round(judgement.after, 3),
        best=sorted(judgement.best),
        better=judgement.better or None,
    )


@router.get("matches/{code}/review", summary="A review")
def read_review(request: TokenRequest, code: str) -> ReviewJson:
    """Asking for it has it made. Refusals: `not_over`, `no_review`."""
    replay = Replay.of_match(finished_match(code))
    if (summary := Summary.ask(request, replay)) is None:
        raise Missing(_("This match has nothing to review."), code="no_review")
    story, seats = summary.story, range(len(replay.names))
    return ReviewJson(
        status=State(summary.state),
        stake=story.stake,
        accuracy=[accuracy_of(story, seat).percent if summary.done else None for seat in seats],
        moves=[_judged(judgement, replay) for judgement in story.played],
    )
