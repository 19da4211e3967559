"""An attempt as a board, with what to say about it."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.boards.tabletop import Tabletop, lay
from boardgames.puzzles.solving import Solving
from games.position import Step


@dataclass(frozen=True)
class Showing:
    phase: str
    """One of "move", "reply", "missed" and "finished"."""
    table: Tabletop
    headline: str
    advice: str
    story: list[str]
    """The moves so far, in words."""
    latest: str
    hint: str | None


def show(solving: Solving, *, wrong: Step | None = None, hint: str | None = None) -> Showing:
    game, seat, user = solving.puzzle.game, solving.puzzle.seat, solving.attempt.user
    steps = [*solving.steps, wrong] if wrong else solving.steps
    position = wrong.position if wrong else solving.position
    names = [_("Bot")] * len(position.scores)
    names[seat] = user.username if user else _("Player")
    if wrong:
        phase = "missed"
    else:
        phase = "move" if solving.awaits_move else "reply" if solving.awaits_reply else "finished"
    # The recap of an earlier round would cover the puzzle.
    table = lay(game, position, seat, names, may_move=phase == "move", hint=hint, fold_recap=True)
    story = [
        " ".join(game.wording.note(note, names) for note in step.notes if note.shows_to(seat))
        for step in steps
    ]
    if hint:
        headline, advice = _("The solution:"), table.hint
    else:
        headline, advice = _words(solving, phase, table.prompt)
    latest = story[-1] if story else ""
    return Showing(phase, replace(table, hint=""), headline, advice, story, latest, hint)


def _words(solving: Solving, phase: str, prompt: str) -> tuple[str, str]:
    attempt, mind = solving.attempt, solving.puzzle.game.mind
    of_round = mind is not None and mind.stake == "round"
    if phase == "missed":
        if of_round:
            return _("That move is wrong."), _("Against the best defence, the round is now lost.")
        return _("That move is wrong."), _("Against the best defence, you can no longer win.")
    if phase == "reply":
        return _("Correct."), _("Now the bot defends.")
    if phase == "move" and solving.steps:
        return _("Now find the next winning move."), prompt
    if phase == "move":
        if of_round:
            return _("Find a move that wins the round."), prompt
        return _("Find a move that wins the match."), prompt
    if attempt.shown:
        return _("That wins."), _("You saw the solution, so this one does not count.")
    if attempt.repeated:
        return _("That wins."), _("You had solved it before, so it does not count again.")
    if not attempt.misses:
        return _("Solved!"), _("You made no wrong move.")
    advice = ngettext(
        "You tried %(count)s wrong move on the way.",
        "You tried %(count)s wrong moves on the way.",
        attempt.misses,
    )
    return _("Solved!"), advice % {"count": attempt.misses}
