"""Finds the installed games. Each is a Django app whose config is a `Game`."""

from collections.abc import Callable
from typing import Any

from django.apps import AppConfig, apps
from msgspec import Struct

from games.analysts import AnyAnalyst
from games.coaches import AnyCoach, Reasons
from games.contract import AnyRules, Refused
from games.editing import AnyEditor
from games.lessons import Lesson
from games.minds import AnyMind
from games.position_notation import AnyPositionNotation
from games.presentation import Board, Wording
from games.wording import REFUSALS


class Game(AppConfig):
    """The app's label is the game's slug. A subclass sets `default = True`."""

    default = False

    rules: AnyRules
    wording: Wording
    board: Board[Any, Any]
    mind: AnyMind | None = None
    analyst: AnyAnalyst | None = None
    coach: AnyCoach | None = None
    reasons: Reasons | None = None
    lesson: Lesson | None = None
    notation: AnyPositionNotation | None = None
    editor: AnyEditor | None = None
    view_json: Callable[[Any], Struct] | None = None
    """A view as programs get it. Give it as a `staticmethod`."""

    @property
    def slug(self) -> str:
        return self.rules.slug

    @property
    def title(self) -> str:
        return self.wording.title

    @property
    def seats_two(self) -> bool:
        """Challenges and quick pairing are for two."""
        return 2 in self.rules.seat_counts

    def explain(self, refused: Refused) -> str:
        if refused.code in REFUSALS:
            return REFUSALS[refused.code] % refused.params
        return self.wording.refusal(refused)


class UnknownGame(LookupError):
    pass


def all_games() -> list[Game]:
    return [config for config in apps.get_app_configs() if isinstance(config, Game)]


def get_game(slug: str) -> Game:
    config = apps.app_configs.get(slug)
    if not isinstance(config, Game):
        raise UnknownGame(slug)
    return config
