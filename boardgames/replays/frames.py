"""One step of a replay, from one seat: the context of the page and of each step's fragment."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from boardgames.boards.links import analysis_url
from boardgames.boards.tabletop import Tabletop, lay
from boardgames.replays.proposals import Proposal
from boardgames.replays.replay import Replay
from games.position import Position


@dataclass(frozen=True)
class Link:
    text: str
    url: str
    event: int
    current: bool
    kind: str = ""


@dataclass(frozen=True)
class SeatCard:
    name: str
    has_profile: bool
    score: int
    score_in_words: str
    to_move: bool
    won: bool
    is_bot_account: bool = False


@dataclass(frozen=True)
class Frame:
    replay: Replay
    event: int
    """The last event played, counted from 1. A set position is 0."""
    seat: int | None
    """Whose eyes it is seen through. With none, every hand is open."""
    notice: str = ""
    comment: str = ""
    """Markup for the strip beside the controls."""
    proposal: Proposal | None = None
    """Shown in place of the event, on the position before it."""

    @property
    def count(self) -> int:
        return len(self.replay.steps)

    @property
    def position(self) -> Position:
        return self.proposal.position if self.proposal else self.replay.position_at(self.event)

    def analysis_url(self) -> str | None:
        """An upload has one too: it tells no more than its maker could set up in the editor."""
        return analysis_url(self.replay.game, self.position)

    @property
    def at_end(self) -> bool:
        return self.event == self.count and not self.proposal

    def sentence(self) -> str:
        if self.proposal:
            name, move = self.replay.names[self.proposal.seat], self.proposal.choice.label
            return _("Better for %(name)s: %(move)s") % {"name": name, "move": move}
        return self.replay.sentence(self.event, self.seat)

    def table(self) -> Tabletop:
        game, names = self.replay.game, self.replay.names
        # A game with nothing to reveal may take `reveal` to mean that the match has ended.
        reveal = self.seat is None if game.rules.has_secrets else self._ended
        viewer, reveal = (self.proposal.seat, False) if self.proposal else (self.seat, reveal)
        winners = self.replay.winners if self._ended else None
        # A round's end is a step of its own, so its recap need not cover the next round.
        table = lay(
            game, self.position, viewer, names, reveal=reveal, fold_recap=True, winners=winners
        )
        return self.proposal.drawn_on(table) if self.proposal else table

    def seats(self) -> list[SeatCard]:
        replay = self.replay
        logins = replay.match.seated if replay.match and not replay.match.one_device else None
        return [
            SeatCard(
                name=logins[seat].name if logins else replay.names[seat],
                has_profile=bool(logins and logins[seat].user_id),
                score=score,
                score_in_words=replay.game.wording.score(score),
                to_move=seat in self.position.to_move and not self._ended,
                won=self.at_end and seat in replay.winners,
                is_bot_account=bool(logins and logins[seat].is_bot_account),
            )
            for seat, score in enumerate(self.position.scores)
        ]

    def urls(self) -> dict[str, str]:
        events = {
            "first": self.replay.first_event,
            "previous": max(self.event - 1, self.replay.first_event),
            "next": min(self.event + 1, self.count),
            "last": self.count,
        }
        return {name: self.replay.url(event, self.seat) for name, event in events.items()}

    def rounds(self) -> list[Link]:
        deals = [event for event in self.replay.deals if event >= self.replay.first_event]
        present = max((event for event in deals if event <= self.event), default=None)
        return [
            Link(
                _("Round %(round)s") % {"round": self.replay.round_at(event)},
                self.replay.url(event, self.seat),
                event,
                current=event == present,
            )
            for event in deals
        ]

    def viewpoints(self) -> list[Link]:
        if not self.replay.game.rules.has_secrets:
            return []
        labels: dict[int | None, str] = {None: _("All hands shown")}
        for seat, name in enumerate(self.replay.names):
            labels[seat] = _("As %(name)s") % {"name": name}
        return [
            Link(label, self.replay.url(self.event, seat), self.event, current=seat == self.seat)
            for seat, label in labels.items()
        ]

    def log(self) -> list[Link]:
        return [
            Link(
                self.replay.sentence(event, self.seat),
                self.replay.url(event, self.seat),
                event,
                current=event == self.event,
                kind="deal" if event in self.replay.deals else "move",
            )
            for event in range(self.replay.first_event, self.count + 1)
        ]

    @property
    def _ended(self) -> bool:
        return self.at_end and self.replay.conclusion is not None


def frame_at(replay: Replay, event: str, seat: str) -> Frame:
    """From an address's own text. What it cannot mean is named, and the default is shown."""
    first = replay.first_event
    events = {str(number): number for number in range(first, len(replay.steps) + 1)}
    seats = {str(number): number for number in range(len(replay.names))}
    event, seat = event.strip(), seat.strip()
    notice = ""
    if event and event not in events:
        notice = _("This replay has steps %(first)s to %(count)s, so here is its first.")
        notice %= {"first": first, "count": len(replay.steps)}
    elif seat and seat not in seats:
        notice = _("This match has no such seat, so here is the whole table.")
    viewer = seats.get(seat) if replay.game.rules.has_secrets else None
    return Frame(replay, events.get(event, first), viewer, notice)
