"""A match as a token's player is told of it, in an answer and in the stream alike."""

from typing import cast

from boardgames.matches.pace import Speed
from boardgames.matches.scene import Scene
from games.match_json import MatchJson, NoView, Status, view_json


def match_json(scene: Scene, user_id: int) -> MatchJson:
    """It takes no query. The caller has checked `closed_to_programs`."""
    # On one device no seat is the host's alone, and its secrets are for the board's cover.
    seat = None if scene.one_device else scene.seat_of(user_id)
    names = {sitter.number: sitter.name for sitter in scene.sitters}
    may_move = seat is not None and seat in scene.to_move
    return MatchJson(
        id=scene.code,
        game=scene.slug,
        status=cast(Status, str(scene.status)),
        revision=scene.revision,
        players=[names.get(number) for number in range(scene.seat_count)],
        seat=seat,
        to_move=scene.to_move,
        version=scene.versions[seat] if scene.started and seat is not None else "",
        legal=scene.position.legal_moves(seat) if may_move and seat is not None else (),
        view=view_json(scene.position, seat) if scene.started else NoView(),
        scores=scene.position.scores if scene.started else [0] * scene.seat_count,
        winners=scene.outcome.winners if scene.over else (),
        seconds_left=_seconds_left(scene),
        pace=str(scene.pace),
    )


def _seconds_left(scene: Scene) -> list[float] | None:
    if not scene.started or scene.pace.speed == Speed.UNTIMED:
        return None
    return [round(scene.clock.showing(seat, scene.now), 1) for seat in range(scene.seat_count)]
