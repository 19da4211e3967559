"""An attempt as a board, with what to say about it."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.boards.links import analysis_url
from boardgames.boards.tabletop import Tabletop, lay
from boardgames.puzzles import reasons
from boardgames.puzzles.models import Attempt
from boardgames.puzzles.solving import Solving
from boardgames.web import jinja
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
    clues: str = ""
    """In a game with secrets, what the solver can know of them, as HTML."""
    why: list[str] = field(default_factory=list)
    analysis_url: str | None = None
    comes_back: str = ""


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
    over = phase == "finished"
    # The recap of an earlier round would cover the puzzle.
    table = lay(
        game,
        position,
        seat,
        names,
        may_move=phase == "move",
        reveal=over,
        hint=hint,
        fold_recap=True,
    )
    story = [
        " ".join(game.wording.note(note, names) for note in step.notes if note.shows_to(seat))
        for step in steps
    ]
    clues = game.board.clues(position.view(seat)) or {}
    if hint:
        headline, advice = _("The solution:"), table.hint
    else:
        headline, advice = _words(solving, phase, table.prompt, str(clues.get("goal", "")))
    latest = story[-1] if story else ""
    # A position's notation holds every hand, so with secrets the link waits for the end.
    given_up = solving.attempt.shown and not (game.rules.has_secrets or solving.attempt.returning)
    return Showing(
        *(phase, replace(table, hint=""), headline, advice, story, latest, hint),
        clues=jinja.draw(f"{game.slug}/clues.jinja", clues) if clues else "",
        why=reasons.why(solving, names) if over else [],
        analysis_url=analysis_url(game, solving.start) if over or given_up else None,
        comes_back=_comes_back(solving.attempt),
    )


def _comes_back(attempt: Attempt) -> str:
    if attempt.due_at is None or attempt.returning:
        return ""
    days = max(1, ceil((attempt.due_at - timezone.now()) / timedelta(days=1)))
    sentence = ngettext("It comes back in %(days)s day.", "It comes back in %(days)s days.", days)
    return sentence % {"days": days}


def _words(solving: Solving, phase: str, prompt: str, goal: str) -> tuple[str, str]:
    game = solving.puzzle.game
    of_round = game.mind is not None and game.mind.stake == "round"
    if phase == "missed":
        if game.rules.has_secrets:
            return _("That move is wrong."), _("The bot may hold cards that now beat you.")
        if of_round:
            return _("That move is wrong."), _("Against the best defence, the round is now lost.")
        return _("That move is wrong."), _("Against the best defence, you can no longer win.")
    if phase == "reply":
        return _("Correct."), _("Now the bot defends.")
    if phase == "move" and solving.steps:
        return _("Now find the next winning move."), prompt
    if phase == "move":
        if goal:
            return goal, prompt
        if of_round:
            return _("Find a move that wins the round."), prompt
        return _("Find a move that wins the match."), prompt
    headline, advice = _last_words(solving.attempt)
    return headline, f"{advice} {_comes_back(solving.attempt)}".strip()


def _last_words(attempt: Attempt) -> tuple[str, str]:
    if attempt.returns and attempt.due_at is None:
        return _("That wins."), _("You have learnt this one, so it will not come back.")
    if attempt.returns_passed:
        return _("That wins."), _("Solve it once more, and you have learnt it.")
    if attempt.returns:
        return _("That wins."), _("You have not learnt this one yet.")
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
