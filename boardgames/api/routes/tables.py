from typing import Any

from ninja import Body, Router

from boardgames.api import table_fields
from boardgames.api.bearer import TokenRequest, require_good_name
from boardgames.api.match_answer import match_json
from boardgames.api.routes.matches import open_match
from boardgames.lobby import challenges, tables
from boardgames.matches import starting
from boardgames.matches.scene import Scene
from games.match_json import MatchJson

router = Router(tags=["Tables"])


@router.post("tables", summary="Open a table, or challenge a player")
def open_table(request: TokenRequest, body: Body[dict[str, Any]]) -> MatchJson:
    """With `bot`, the match starts at once.

    Refusals: `bad_terms`, `game_off`, `barred`, `must_rename`, `too_many_tables`,
    `too_many_matches`, `too_many_opened`, `too_many_challenges`.
    """
    host = request.user
    require_good_name(host)
    form = table_fields.valid_form(host, body)
    starting.require_play(form.game, host)
    if opponent := form.cleaned_data["opponent"]:
        match = challenges.challenge(form.game, host, opponent, form.terms(), form.side)
    else:
        match = tables.open_table(form.game, host, form.terms(), side=form.side)
    return match_json(Scene.of(match), host.pk)


@router.post("matches/{code}/join", summary="Take a seat, or accept a challenge")
def join(request: TokenRequest, code: str) -> MatchJson:
    """The last seat starts the match. Joining twice does no harm.

    Refusals: `table_full`, `table_cancelled`, `not_invited`, `no_seat_available`, `game_off`,
    `barred`, `must_rename`, `too_many_tables`, `too_many_matches`.
    """
    open_match(code)
    require_good_name(request.user)
    return match_json(tables.join(code, request.user), request.user.pk)


@router.post("matches/{code}/decline", summary="Decline a challenge")
def decline(request: TokenRequest, code: str) -> MatchJson:
    """Refusals: `not_invited`, `already_started`."""
    open_match(code)
    return match_json(challenges.decline(code, request.user), request.user.pk)


@router.post("matches/{code}/leave", summary="Leave a table that waits")
def leave(request: TokenRequest, code: str) -> MatchJson:
    """When its host leaves, the table is cancelled. Refusals: `no_seat`, `already_started`."""
    open_match(code)
    return match_json(tables.leave(code, request.user), request.user.pk)
