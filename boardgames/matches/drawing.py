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


@dataclass(frozen=True)
class SeatCard:
    sitter: Sitter
    classes: str
    score: str
    score_in_words: str
    dial: Dial | None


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
    seats = _seat_cards(scene, viewer)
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
        "awaited_dial": None if awaited is None else seats[awaited].dial,
        "viewer": str(viewer),
        "seated": viewer is not None,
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


def _seat_cards(scene: Scene, viewer: int | None) -> list[SeatCard]:
    cards = []
    for sitter, score in zip(scene.sitters, scene.position.scores, strict=True):
        marks = {
            " to-move": sitter.number in scene.to_move,
            " own": sitter.number == viewer,
            " winner": sitter.rank == 1,
        }
        classes = "".join(mark for mark, holds in marks.items() if holds)
        in_words = scene.game.wording.score(score)
        cards.append(SeatCard(sitter, classes, str(score), in_words, dial(scene, sitter.number)))
    return cards
