"""A started match as one viewer's board. It needs no request and no query."""

from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from boardgames.matches import tabletop, wording
from boardgames.matches.dials import Dial, dial
from boardgames.matches.refusals import Refusal
from boardgames.matches.scene import Scene, Sitter
from games.presentation import once_a_language
from games.registry import get_game


@dataclass(frozen=True)
class SeatCard:
    sitter: Sitter
    classes: str
    score: str
    score_in_words: str


def draw_board(
    scene: Scene, viewer: int | None, *, refusal: Refusal | None = None, csrf_token: str = ""
) -> SafeString:
    """Without a token the result is the same for all who share a seat and a language."""
    may_move = viewer in scene.to_move
    facing = "" if viewer is None else scene.versions[viewer]
    hint = scene.hints.get(facing)
    table = tabletop.lay(
        scene.game,
        scene.position,
        viewer,
        scene.names,
        may_move=may_move,
        reveal=scene.over,
        hint=hint,
    )
    if scene.over:
        headline, advice = wording.who_won(scene, viewer), wording.how_it_ended(scene)
    else:
        headline, advice = wording.whose_turn(scene, viewer), table.prompt
    seats = _seats(scene, viewer)
    awaited = viewer if may_move else next(iter(scene.to_move), None)
    # Numbers go in as text, which a template does not stop to localise.
    context = {
        "scene": scene,
        "code": scene.code,
        "revision": str(scene.revision),
        "events": str(scene.event_count),
        "pace": scene.pace,
        "speed": scene.pace.speed.value,
        "table": table,
        "seats": seats,
        "headline": headline,
        "advice": advice,
        "refusal": refusal,
        "first_move_of": str(awaited),
        "awaited_dial": None if awaited is None else seats[awaited][1],
        "viewer": str(viewer),
        "seated": viewer is not None,
        "my_turn": may_move,
        "facing": facing,
        "version": facing if may_move else "",
        "move_url": _move_url(scene.code),
        "hint": hint,
        "has_moved": viewer is not None and scene.moves_made[viewer] > 0,
        "all_moved": all(scene.moves_made) or not all(s.user_id for s in scene.sitters),
        "opponents": tuple(s for s in scene.sitters if s.user_id and s.number != viewer),
        "cancelling": tuple(scene.names[seat] for seat in scene.cancel_votes),
        "voted": viewer in scene.cancel_votes,
        "log": wording.log_lines(scene, viewer),
        "log_after": str(scene.event_count - len(scene.log)),
        "csrf_token": csrf_token,
    }
    return render_to_string("matches/board.html", context)


@lru_cache(1024)
def _move_url(code: str) -> str:
    return reverse("matches:move", args=[code])


def _seats(scene: Scene, viewer: int | None) -> list[tuple[SeatCard, Dial | None]]:
    return [
        (_card(scene.slug, sitter, score, seat in scene.to_move, seat == viewer), dial(scene, seat))
        for seat, (sitter, score) in enumerate(
            zip(scene.sitters, scene.position.scores, strict=True)
        )
    ]


@once_a_language
def _card(slug: str, sitter: Sitter, score: int, to_move: bool, own: bool) -> SeatCard:
    marks = {" to-move": to_move, " own": own, " winner": sitter.rank == 1}
    classes = "".join(mark for mark, holds in marks.items() if holds)
    return SeatCard(sitter, classes, str(score), get_game(slug).wording.score(score))
