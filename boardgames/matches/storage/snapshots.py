"""A match's position: kept as a snapshot, and rebuilt from the events when that will not do."""

from contextlib import suppress

import msgspec

from boardgames.matches.models import Match
from boardgames.matches.storage.records import record_of
from games.contract import AnyRules
from games.position import Position


def thaw(rules: AnyRules, snapshot: str) -> Position:
    return Position(rules, msgspec.json.decode(snapshot, type=rules.state_type))


def position_of(match: Match) -> Position:
    if match.thawed and match.thawed[0] is match.snapshot:
        return match.thawed[1]
    rules = match.game.rules
    if match.snapshot_format == rules.state_format:
        with suppress(msgspec.DecodeError):
            return thaw(rules, match.snapshot)
    position = record_of(match).end()
    keep(match, position)
    return position


def keep(match: Match, position: Position) -> None:
    match.snapshot = msgspec.json.encode(position.state).decode()
    match.snapshot_format = position.rules.state_format
    match.thawed = match.snapshot, position
