"""The match record: every deal and move, so that a match replays without chance or a database."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from games.contract import Illegal, Refused, Value
from games.position import Event, Position, Step, complete_options
from games.position_text import options_of, read_position, write_position
from games.record_json import BadJson, read_json, shortened
from games.registry import Game, UnknownGame, all_games, get_game

FORMAT = 1
_FORMAT_WITH_START = 2
KEYS = ("format", "game", "players", "options", "first", "events")
MAX_NAME_LENGTH = 200


class RecordRefused(Exception):
    """Why, in a sentence, and the event at fault, counted from 1."""

    def __init__(self, message: str, event: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.event = event


@dataclass(frozen=True)
class Record:
    game: Game
    players: tuple[str, ...]
    options: Mapping[str, Value]
    first: int
    events: tuple[Event, ...]
    extra: Mapping[str, object] = field(default_factory=dict)
    """Keys beside `events` that the rules ignore, such as times or a resignation."""
    start_position: str | None = None
    """Where the record begins, in the game's notation. `options` and `first` then say nothing."""

    def to_json(self) -> dict[str, Any]:
        head: dict[str, Any] = {
            "format": FORMAT,
            "game": self.game.slug,
            "players": list(self.players),
            "options": dict(self.options),
            "first": self.first,
        }
        if self.start_position is not None:
            start = self.start()
            head |= {
                "format": _FORMAT_WITH_START,
                "options": {**self.options, **options_of(self.game, start)},
                "start": write_position(self.game, start),
            }
        return {
            **head,
            **{key: value for key, value in self.extra.items() if key not in (*KEYS, *head)},
            "events": [
                {"deal": event.text}
                if event.seat is None
                else {"seat": event.seat, "move": event.text}
                for event in self.events
            ],
        }

    def start(self) -> Position:
        """The position before the first event."""
        with _explained(self.game):
            if self.start_position is None:
                return Position.start(self.game.rules, len(self.players), self.first, self.options)
            position = read_position(self.game, self.start_position)
        if len(position.scores) != len(self.players):
            message = _(
                "The position in “start” has %(seats)s players, but “players” has %(names)s."
            )
            counts = {"seats": len(position.scores), "names": len(self.players)}
            raise RecordRefused(message % counts)
        return position

    def steps(self) -> Iterator[Step]:
        """Play each event in turn; raise `RecordRefused` at one that the rules forbid."""
        return _play(self, self.events)

    def end(self) -> Position:
        """The position after the last event."""
        position = self.start()
        for step in self.steps():
            position = step.position
        return position


def read_record(data: bytes) -> Record:
    """A record that plays through, in canonical notation; or `RecordRefused` at its first fault."""
    try:
        fields = read_json(data)
    except BadJson as fault:
        raise RecordRefused(str(fault)) from None
    if not isinstance(fields, dict):
        raise RecordRefused(_("A record must be one JSON object, in curly brackets."))
    has_start = _read_format(_required(fields, "format")) == _FORMAT_WITH_START
    game = _read_game(_required(fields, "game"))
    opening = Record(
        game=game,
        players=_read_players(_required(fields, "players")),
        options=_read_options(game, fields.get("options")),
        first=0 if has_start else _whole_number("first", _required(fields, "first")),
        events=(),
        extra={key: value for key, value in fields.items() if key not in KEYS},
    )
    if has_start:
        opening = _with_start(opening, _required(fields, "start"))
    entries = _required(fields, "events")
    if not isinstance(entries, list):
        raise RecordRefused(_("“events” must be a list of deals and moves."))
    # Read as they are played, so that the earliest fault is named, whatever its kind.
    events = (_read_event(entry, number) for number, entry in enumerate(entries, start=1))
    return replace(opening, events=tuple(step.event for step in _play(opening, events)))


def _with_start(record: Record, text: object) -> Record:
    if not isinstance(text, str):
        raise RecordRefused(_("“start” must be a position, as text."))
    position = replace(record, start_position=text).start()
    options = options_of(record.game, position)
    for name, given in record.options.items():
        if options.get(name, given) != given:
            message = _("“%(name)s” is %(given)s in “options”, but %(held)s in “start”.")
            raise RecordRefused(message % {"name": name, "given": given, "held": options[name]})
    return replace(
        record,
        options={**record.options, **options},
        extra={key: value for key, value in record.extra.items() if key != "start"},
        start_position=write_position(record.game, position),
    )


def _play(record: Record, events: Iterable[Event]) -> Iterator[Step]:
    position = record.start()
    seats = range(len(record.players))
    for number, event in enumerate(events, start=1):
        with _explained(record.game, number):
            if event.seat is not None and event.seat not in seats:
                raise Illegal("no-such-seat", seat=event.seat, last=seats[-1])
            step = position.apply(event)
        position = step.position
        yield step


@contextmanager
def _explained(game: Game, event: int | None = None) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise RecordRefused(game.explain(refused), event) from refused


def _required(fields: Mapping[str, object], key: str) -> object:
    if key not in fields:
        raise RecordRefused(_("The record lacks the key “%(key)s”.") % {"key": key})
    return fields[key]


def _whole_number(key: str, value: object, event: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        message = _("“%(key)s” must be a whole number, written without quotes.")
        raise RecordRefused(message % {"key": key}, event)
    return value


def _read_format(value: object) -> int:
    given = _whole_number("format", value)
    if given not in (FORMAT, _FORMAT_WITH_START):
        message = _("This record has format %(given)s, but only formats 1 and 2 can be read.")
        raise RecordRefused(message % {"given": given})
    return given


def _read_game(value: object) -> Game:
    slugs = ", ".join(game.slug for game in all_games())
    if not isinstance(value, str):
        raise RecordRefused(_("“game” must be one of: %(games)s.") % {"games": slugs})
    try:
        return get_game(value.strip().lower())
    except UnknownGame:
        message = _("There is no game “%(game)s”. The games are: %(games)s.")
        raise RecordRefused(message % {"game": shortened(value), "games": slugs}) from None


def _read_players(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise RecordRefused(_("“players” must be a list of names, one for each seat."))
    if any(len(name) > MAX_NAME_LENGTH for name in value):
        message = _("A player’s name has at most %(limit)s characters.")
        raise RecordRefused(message % {"limit": MAX_NAME_LENGTH})
    return tuple(value)


def _read_options(game: Game, value: object) -> dict[str, Value]:
    if value is None:
        return {}
    if not isinstance(value, dict):
        raise RecordRefused(_("“options” must be an object of option names and their values."))
    given = {shortened(name): chosen for name, chosen in value.items()}
    with _explained(game):
        complete = complete_options(game.rules, given)
    return {name: complete[name] for name in given}


def _read_event(entry: object, number: int) -> Event:
    if isinstance(entry, dict):
        deal, move = entry.get("deal"), entry.get("move")
        if isinstance(deal, str) and move is None:
            return Event(None, deal)
        if isinstance(move, str) and deal is None and "seat" in entry:
            return Event(_whole_number("seat", entry["seat"], number), move)
    raise RecordRefused(
        _("An event must hold either a “deal” as text, or a “seat” and a “move” as text."), number
    )
