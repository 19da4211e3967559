from typing import Annotated

from msgspec import Struct
from ninja import Field, Router, Schema

from boardgames.api.bearer import TokenRequest
from boardgames.api.match_answer import match_json
from boardgames.api.refusals import ClosedToPrograms, NoSuchMatch
from boardgames.lobby import listing
from boardgames.matches import calls, finishing, playing
from boardgames.matches.models import Match, Status
from boardgames.matches.scene import Scene
from boardgames.tokens.models import Token
from boardgames.web.responses import waited
from games.match_json import MatchJson, about

router = Router(tags=["Matches"])


class MatchesJson(Struct, frozen=True):
    matches: Annotated[list[MatchJson], about("Those that await you come first.")]


class Move(Schema):
    move: str = Field(description="One of the match's `legal` moves.")
    version: str = Field(description="The match's `version`. With it, a repeat counts once.")


def open_match(code: str) -> Match:
    """The one way from a route to a match. One that is open never closes, so it needs no lock."""
    match = Match.objects.filter(code=code).first() if code.isalnum() else None
    if match is None:
        raise NoSuchMatch
    if match.closed_to_programs:
        raise ClosedToPrograms
    return match


def _shown(matches: list[Match], token: Token) -> list[MatchJson]:
    fresh = [m.code for m in matches if m.status == Status.PLAYING and not all(m.moves_made)]
    if fresh and not token.read_only:  # As in the stream, it does not stand for its player.
        calls.note_shown(token.player_id, fresh)
    return [match_json(Scene.of(match), token.player_id) for match in matches]


@router.get("matches", summary="Your unfinished matches")
def list_matches(request: TokenRequest) -> MatchesJson:
    """With the tables at which you wait, and challenges to you, in which your `seat` is null."""
    keys = listing.own_keys(request.user.pk)
    found = Match.objects.with_players().in_bulk(keys)
    own = [found[key] for key in keys if key in found and not found[key].closed_to_programs]
    return MatchesJson(_shown(own, request.auth))


@router.get("matches/{code}", summary="A match")
def read_match(request: TokenRequest, code: str) -> MatchJson:
    """As your seat sees it, or as a spectator does."""
    return _shown([open_match(code)], request.auth)[0]


@router.post("matches/{code}/move", summary="Make a move")
def move(request: TokenRequest, code: str, body: Move) -> MatchJson:
    """If the answer is lost, send the same again: 409 then means that the match has moved on.

    Refusals: `illegal_move`, `outdated`, `not_your_turn`, `out_of_time`, `not_started`,
    `already_over`, `no_seat`.
    """
    open_match(code)
    scene = playing.play(code, request.user, body.move, body.version, waited=waited(request))
    return match_json(scene, request.user.pk)


@router.post("matches/{code}/resign", summary="Resign")
def resign(request: TokenRequest, code: str) -> MatchJson:
    """Refusals: `not_started`, `already_over`, `out_of_time`, `no_seat`."""
    open_match(code)
    return match_json(finishing.resign(code, request.user), request.user.pk)
