"""A started match as one viewer's board. It needs no request and no query."""

from django.utils.safestring import SafeString
from msgspec import Struct

from boardgames.boards import tabletop
from boardgames.matches.pages import even_news, news, wording
from boardgames.matches.pages.clock_display import Dial, dial, holidays
from boardgames.matches.reliability import leaving_counts
from boardgames.matches.scene import Scene, Sitter
from boardgames.web import jinja
from boardgames.web.refusals import Refusal
from games.presentation import in_one_language, once_a_language
from games.registry import get_game


class SeatCard(Struct, frozen=True):
    sitter: Sitter
    classes: str
    score: int
    score_in_words: str
    level: str = ""


@in_one_language()
def draw_board(
    scene: Scene, viewer: int | None, *, refusal: Refusal | None = None, csrf_token: str = ""
) -> SafeString:
    """Without a token the result is the same for all who share a seat and a language."""
    own_seat, holds_device = viewer, scene.one_device and viewer is not None
    acting = min(scene.to_move, default=None) if holds_device else own_seat
    viewer = None if scene.covered else acting
    may_move = viewer in scene.to_move
    facing = "" if acting is None else scene.versions[acting]
    hint = scene.hints.get(facing)
    table = tabletop.lay(
        scene.game,
        scene.position,
        viewer,
        scene.names,
        may_move=may_move,
        reveal=scene.over,
        hint=hint,
        winners=scene.outcome.winners if scene.over else None,
    )
    if scene.over:
        headline, advice = wording.who_won(scene, viewer), wording.how_it_ended(scene)
    elif holds_device and acting is not None:
        headline, advice = wording.on_one_device(scene, acting), table.prompt
    else:
        headline, advice = wording.whose_turn(scene, viewer), table.prompt
    seats = _seats(scene, viewer)
    awaited = viewer if may_move else next(iter(scene.to_move), None)
    awaited_dial = None if awaited is None else seats[awaited][1]
    context = {
        "scene": scene,
        "code": scene.code,
        "pace": scene.pace,
        "speed": scene.pace.speed.value,
        "table": table,
        "seats": seats,
        "headline": headline,
        "advice": advice,
        "refusal": refusal,
        "first_move_of": awaited,
        "first_move_in": awaited_dial.first_move if awaited_dial else "",
        "viewer": own_seat,
        "seated": own_seat is not None,
        "covered_name": scene.names[acting] if scene.covered and acting is not None else "",
        "holidays": holidays(scene) if scene.paused_until else (),
        "facing": facing,
        "version": facing if may_move else "",
        "hint": hint,
        "hint_reason": wording.hint_reason(scene, viewer) if table.hint else "",
        "has_moved": any(scene.moves_made) if holds_device else _has_moved(scene, own_seat),
        "all_moved": all(scene.moves_made)
        or not leaving_counts(scene.sitters, from_position=scene.from_position),
        "opponents": tuple(s for s in scene.sitters if s.user_id and s.number != viewer),
        # A program has no way to agree.
        "may_cancel": scene.may_cancel and not any(s.is_bot_account for s in scene.sitters),
        "cancelling": wording.who_offers_to_cancel(scene),
        "rating_news": wording.rating_news(scene, viewer),
        "rating_due": wording.rating_due(scene, viewer),
        "remark": news.on_the_board(scene, viewer) if scene.remarks else "",
        "voted": viewer in scene.cancel_votes,
        "log": wording.log_lines(scene, viewer),
        "csrf_input": jinja.csrf_input(csrf_token),
    }
    return jinja.draw("matches/board.jinja", context)


def _has_moved(scene: Scene, seat: int | None) -> bool:
    return seat is not None and scene.moves_made[seat] > 0


def _seats(scene: Scene, viewer: int | None) -> list[tuple[SeatCard, Dial | None]]:
    winners = scene.outcome.winners if scene.over else ()
    return [
        (
            _card(
                scene.slug, sitter, score, seat in scene.to_move, seat == viewer, seat in winners
            ),
            dial(scene, seat),
        )
        for seat, (sitter, score) in enumerate(
            zip(scene.sitters, scene.position.scores, strict=True)
        )
    ]


@once_a_language
def _card(slug: str, sitter: Sitter, score: int, to_move: bool, own: bool, won: bool) -> SeatCard:
    marks = {" to-move": to_move, " own": own, " winner": won}
    classes = "".join(mark for mark, holds in marks.items() if holds)
    in_words = get_game(slug).wording.score(score)
    return SeatCard(sitter, classes, score, in_words, even_news.on_its_seat(sitter))
