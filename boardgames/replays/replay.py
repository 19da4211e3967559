"""A whole match, stored or uploaded, played through and ready to be looked at."""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from boardgames.accounts.labels import labelled
from boardgames.matches.models import Match
from boardgames.matches.pages import wording
from boardgames.matches.scene import Scene
from boardgames.matches.storage.records import record_of
from boardgames.replays.models import Upload
from games.conclusion import Conclusion, concluded
from games.conclusion_wording import summary
from games.editing import player_name
from games.position import Position, Step
from games.record import Record, read_record
from games.registry import Game

LONGEST_NAME = 30


@dataclass(frozen=True)
class Replay:
    game: Game
    path: str
    names: tuple[str, ...]
    steps: tuple[Step, ...]
    winners: tuple[int, ...]
    result: str
    match: Match | None = None
    upload: Upload | None = None
    conclusion: Conclusion | None = None
    """None for a record that stops while the match may go on."""
    start: Position | None = None
    """The position before the first event."""
    first_event: int = 1
    """0 for a set position in mid-round, which is then a step to look at."""

    @classmethod
    def of_match(cls, match: Match) -> Self:
        """It opens every hand, so the match must be over."""
        scene, record = Scene.of(match), record_of(match)
        return cls(
            game=match.game,
            path=reverse("replays:match", args=[match.code]),
            names=scene.names,
            steps=tuple(record.steps()),
            winners=tuple(scene.outcome.winners),
            result=wording.outcome(scene),
            match=match,
            conclusion=scene.outcome,
            start=record.start(),
            first_event=_first_event(record),
        )

    @classmethod
    def of_upload(cls, upload: Upload) -> Self:
        record = read_record(upload.record.encode())
        bots = record.extra.get("bot_accounts")
        names = tuple(
            labelled(_shown_name(name, seat), is_bot=isinstance(bots, list) and seat in bots)
            for seat, name in enumerate(record.players)
        )
        steps = tuple(record.steps())
        ended = concluded(steps[-1].position if steps else record.start(), record.extra)
        return cls(
            game=record.game,
            path=upload.get_absolute_url(),
            names=names,
            steps=steps,
            winners=tuple(ended.winners) if ended else (),
            result=summary(ended, names) if ended else _("The record stops here."),
            upload=upload,
            conclusion=ended,
            start=record.start(),
            first_event=_first_event(record),
        )

    @cached_property
    def deals(self) -> list[int]:
        """The event that opens each round: 0 for one that was already under way."""
        dealt = [event for event, step in enumerate(self.steps, start=1) if step.event.seat is None]
        return dealt if self.start is None or self.start.needs_deal else [0, *dealt]

    @cached_property
    def moves_by_round(self) -> list[range]:
        ends = [*self.deals[1:], len(self.steps) + 1]
        return [range(deal + 1, end) for deal, end in zip(self.deals, ends, strict=False)]

    @property
    def move_count(self) -> int:
        return sum(map(len, self.moves_by_round))

    def round_at(self, event: int) -> int:
        return self._first_round + bisect(self.deals, event) - 1

    @cached_property
    def _first_round(self) -> int:
        """A set position may lie in a later round, which the game's note of a deal numbers."""
        if not Position.start(self.game.rules, len(self.names), 0, {}).needs_deal:
            return 1  # A game without deals has no such note.
        first = self.position_at(self.first_event)
        notes = first.rules.deal_notes(first.state)
        return next((int(note.params["round"]) for note in notes if "round" in note.params), 1)

    def position_at(self, event: int) -> Position:
        """After that many events."""
        position = self.steps[event - 1].position if event else self.start
        assert position is not None
        return position

    def url(self, event: int, seat: int | None) -> str:
        return f"{self.path}?event={event}" + ("" if seat is None else f"&seat={seat}")

    def sentence(self, event: int, seat: int | None) -> str:
        """What an event did, as a seat knew it; with no seat, all of it."""
        if not event:
            return _("The match starts from this position.")
        notes = self.steps[event - 1].notes
        known = [note for note in notes if seat is None or note.shows_to(seat)]
        return " ".join(self.game.wording.note(note, self.names) for note in known)


def _first_event(record: Record) -> int:
    return 0 if record.start_position and not record.start().needs_deal else 1


def _shown_name(name: str, seat: int) -> str:
    # An unprintable character can turn the rest of a sentence round.
    printable = "".join(filter(str.isprintable, " ".join(name.split()))).strip()
    return Truncator(printable).chars(LONGEST_NAME) or player_name(seat)
