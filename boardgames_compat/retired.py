"""Released functions that the site itself no longer calls, on top of what replaced them."""

from django.http import HttpRequest
from django.utils.safestring import SafeString

from boardgames.history import exports
from boardgames.matches.models import Match
from boardgames.matches.pages import panels as match_panels
from boardgames.replays import panels as replay_panels
from boardgames.replays.frames import Frame
from boardgames.web.refusals import TooMany


def draw_match_panels(request: HttpRequest, match: Match) -> list[SafeString]:
    return match_panels.side.draw(request, match)


def draw_replay_panels(request: HttpRequest, frame: Frame) -> list[SafeString]:
    return replay_panels.side.draw(request, frame) if frame.replay.match else []


def may_export(request: HttpRequest) -> bool:
    try:
        exports.count(request)
    except TooMany:
        return False
    return True
