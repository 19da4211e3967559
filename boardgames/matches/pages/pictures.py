"""A match as a list shows it: a small picture of its position, with no secret in it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import msgspec
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from boardgames.matches.models import Match
from boardgames.matches.storage import snapshots
from boardgames.web import jinja
from games.position import Position
from games.registry import get_game

_REMEMBERED = 512


@dataclass(frozen=True)
class Picture:
    html: SafeString
    """It needs its game's `pieces.svg` on the page."""
    scores: tuple[int, ...] = ()


def of(match: Match) -> Picture:
    if not match.started_at:
        return Picture(_cover(match.slug))
    if match.snapshot_format == match.game.rules.state_format:
        with suppress(msgspec.DecodeError):
            return _of_snapshot(match.slug, match.snapshot)
    return _draw(match.slug, snapshots.position_of(match))


@lru_cache(_REMEMBERED)
def _of_snapshot(slug: str, snapshot: str) -> Picture:
    return _draw(slug, snapshots.thaw(get_game(slug).rules, snapshot))


def _draw(slug: str, position: Position) -> Picture:
    context = get_game(slug).board.picture(position.view(None))
    html = _cover(slug) if context is None else jinja.draw(f"{slug}/picture.jinja", context)
    return Picture(html, position.scores)


def _cover(slug: str) -> SafeString:
    return format_html('<img src="{}" alt="">', static(f"art/{slug}/cover.svg"))
