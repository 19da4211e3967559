"""A started match as one viewer's board. It needs no request and no query."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from boardgames.matches import tabletop, wording
from boardgames.matches.dials import Dial, dial
from boardgames.matches.refusals import Refusal
from boardgames.matches.scene import Scene, Sitter


@dataclass(frozen=True)
class SeatCard:
    sitter: Sitter
    score: int
    score_in_words: str
    is_viewer: bool
    to_move: bool
    dial: Dial | None


def draw_board(
    scene: Scene, viewer: int | None, *, refusal: Refusal | None = None, csrf_token: str = ""
) -> SafeString:
    """Without a token the result is the same for all who share a seat and a language."""
    game, position = scene.game, scene.position
    may_move = viewer in scene.to_move
    hint = None if viewer is None else scene.hints.get(scene.versions[viewer])
    table = tabletop.lay(
        game, position, viewer, scene.names, may_move=may_move, reveal=scene.over, hint=hint
    )
    if scene.over:
        headline, advice = wording.who_won(scene, viewer), wording.how_it_ended(scene)
    else:
        headline, advice = wording.whose_turn(scene, viewer), table.prompt
    dials = [dial(scene, sitter.number) for sitter in scene.sitters]
    awaited = viewer if may_move else next(iter(scene.to_move), None)
    context = {
        "scene": scene,
        "table": table,
        "viewer": str(viewer),
        "seated": viewer is not None,
        "version": scene.versions[viewer] if viewer in scene.to_move else "",
        "facing": "" if viewer is None else scene.versions[viewer],
        "has_moved": viewer is not None and scene.moves_made[viewer] > 0,
        "hint": hint,
        "headline": headline,
        "advice": advice,
        "first_move_of": str(awaited),
        "awaited_dial": None if awaited is None else dials[awaited],
        "refusal": refusal,
        "seats": [
            SeatCard(
                sitter,
                score,
                game.wording.score(score),
                is_viewer=sitter.number == viewer,
                to_move=sitter.number in scene.to_move,
                dial=dials[sitter.number],
            )
            for sitter, score in zip(scene.sitters, position.scores, strict=True)
        ],
        "cancelling": [scene.names[seat] for seat in scene.cancel_votes],
        "voted": viewer in scene.cancel_votes,
        "all_moved": all(scene.moves_made) or scene.practice,
        "log": wording.log_lines(scene, viewer),
        "log_after": scene.event_count - len(scene.log),
        "csrf_token": csrf_token,
    }
    return render_to_string("matches/board.html", context)
