"""A study as HTML: its board, its marks and its lines."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import SafeString

from boardgames.analysis.searching import Progress
from boardgames.analysis.study import Study
from boardgames.analysis.tree import Node
from boardgames.boards.tabletop import Tabletop, lay
from boardgames.web import jinja
from games.analysing import best_first
from games.analysis_wording import basis, percent, verdict
from games.analysts import Mark
from games.editing import player_name
from games.position import Position
from games.presentation import Choice, active_language, once_a_language
from games.presentation import gettext as _

_PARTS = "analysis/parts.jinja"


class _Shown(NamedTuple):
    """A mark on the page."""

    sign: str
    tone: str
    words: str
    kind: str


def seat_names(position: Position) -> list[str]:
    return [player_name(seat) for seat in range(len(position.scores))]


def steps(study: Study) -> dict[str, int]:
    line = [node.number for node in study.tree.line_to(study.node)]
    here = line.index(study.node.number)
    before, after = line[max(here - 1, 0)], line[min(here + 1, len(line) - 1)]
    return {"first": line[0], "previous": before, "next": after, "last": line[-1]}


def board(study: Study, progress: Progress | None) -> SafeString:
    position, node, wording = study.position, study.node, study.game.wording
    names, table, line = seat_names(position), _table(study), study.tree.line_to(node)
    context = {
        "study": study,
        "table": table,
        "path": reverse("analysis:board", args=[study.game.slug]),
        "line": " ".join(str(each.number) for each in line),
        "depth": line.index(node),
        "seats": [
            (name, score, wording.score(score))
            for name, score in zip(names, position.scores, strict=True)
        ],
        "headline": _headline(study, names),
        "story": [wording.note(note, names) for note in node.notes],
        "lines": _lines(study.tree.root, node),
        **_marks(study, progress, table.offered, table.prompt),
    }
    return jinja.draw("analysis/board.jinja", context)


def marks(study: Study, progress: Progress | None) -> SafeString:
    table = _table(study)
    context = {"study": study, **_marks(study, progress, table.offered, table.prompt)}
    return jinja.draw("analysis/marks.jinja", context)


def _table(study: Study) -> Tabletop:
    position, game, event = study.position, study.game, study.node.event
    viewer = event.seat if event and study.seat is None else study.seat
    return lay(
        game,
        position,
        viewer,
        seat_names(position),
        may_move=True,
        # A game with nothing to reveal may take `reveal` to mean that the match has ended.
        reveal=game.rules.has_secrets or position.over,
        fold_recap=True,
        winners=position.winners or None,
    )


def _headline(study: Study, names: list[str]) -> str:
    winners = [names[seat] for seat in study.position.winners]
    if len(winners) > 1:
        return _("%(names)s share the win.") % {"names": ", ".join(winners)}
    if winners:
        return _("%(name)s wins the match.") % {"name": winners[0]}
    if study.seat is None:
        return _("Round over.")
    return _("%(name)s to move.") % {"name": names[study.seat]}


def _marks(
    study: Study, progress: Progress | None, offered: Mapping[str, Choice], prompt: str
) -> dict[str, object]:
    found = progress.marks if progress else {}
    order = [*best_first(found), *(move for move in offered if move not in found)]
    shown, language = {move: _shown(mark) for move, mark in found.items()}, active_language()
    rows = [_part(language, "row", move, offered[move].label, shown.get(move)) for move in order]
    mind, waiting = study.game.mind, ""
    if progress and progress.under_way:
        query = urlencode({"position": study.written(), "seat": study.seat, "seen": progress.done})
        waiting = f"{reverse('analysis:marks', args=[study.game.slug])}?{query}"
    return {
        "progress": progress,
        "waiting": waiting,
        "rows": SafeString("".join(rows)),
        "best": shown[order[0]] if shown else None,
        "basis": basis(found.values(), mind.stake) if found and mind else "",
        "advice": _trouble(progress) or prompt,
        "troubled": bool(_trouble(progress)),
    }


def _trouble(progress: Progress | None) -> str:
    if progress and progress.refused:
        return _("You have asked for many marks. More come in a few minutes.")
    if progress and progress.failed:
        return _("The search failed. Try again in a minute.")
    return ""


@once_a_language
def _shown(mark: Mark) -> _Shown:
    if not mark.exact:
        return _Shown(percent(mark.chance), "chance", verdict(mark), _("Estimate"))
    sign, tone = ("✓", "won") if mark.chance else ("✕", "lost")
    if not mark.hindsight:
        return _Shown(sign, tone, verdict(mark), _("Proof"))
    if mark.estimate is not None:
        sign = f"{sign} {percent(mark.estimate)}"
    return _Shown(sign, f"{tone} hindsight", verdict(mark), _("Hindsight"))


def _lines(node: Node, current: Node, depth: int = 0) -> SafeString:
    """What follows a node, with each branch after the move that it replaces."""
    drawn = []
    while node.children:
        node, *branches = node.children
        depth += 1
        drawn.append(_step(node, current, depth))
        for branch in branches:
            steps = _step(branch, current, depth) + _lines(branch, current, depth)
            drawn.append(jinja.draw_part(_PARTS, "branch", steps))
    return SafeString("".join(drawn))


def _step(node: Node, current: Node, depth: int) -> SafeString:
    move = node.event.text if node.event and not node.is_deal else ""
    return _part(active_language(), "step", node.number, depth, move, node is current)


@lru_cache(4096)
def _part(language: str, macro: str, *arguments: Hashable) -> SafeString:
    """Like `jinja.memo`, with room of its own: a hundred rows a board would push out a match's."""
    return jinja.draw_part(_PARTS, macro, *arguments)
