"""One step of a lesson, before or after the learner's try. It is replayed, never stored."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from boardgames.boards.tabletop import Tabletop, lay
from games.contract import Refused
from games.lessons import LEARNER, Lesson, Response, Task
from games.position import Event
from games.registry import Game


@dataclass(frozen=True)
class Showing:
    task: Task
    table: Tabletop
    response: Response | None = None
    refusal: str = ""
    story: str = ""
    """The learner's move and what followed it, in words."""


def show(game: Game, lesson: Lesson, task: Task, move: str | None) -> Showing:
    names = (_("Learner"), _("Tutor"))
    position = lesson.position(game.rules, task.history)
    if move is None:
        return Showing(task, lay(game, position, LEARNER, names, may_move=True))
    try:
        steps = [position.apply(Event(LEARNER, move))]
    except Refused as refused:
        table = lay(game, position, LEARNER, names, may_move=True)
        return Showing(task, table, refusal=game.explain(refused))
    response = task.response_to(steps[0].event.text)
    for event in response.sequel:
        steps.append(steps[-1].position.apply(event))
    notes = [note for step in steps for note in step.notes if note.shows_to(LEARNER)]
    story = " ".join(game.wording.note(note, names) for note in notes)
    return Showing(task, lay(game, steps[-1].position, LEARNER, names), response, story=story)
