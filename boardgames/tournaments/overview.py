"""A tournament as plain values, the same for every viewer. Pages and exports read only this."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from itertools import takewhile

from django.db.models import F

from boardgames.accounts.labels import labelled
from boardgames.accounts.models import Policy
from boardgames.tournaments import acts, changing, pairing, standings
from boardgames.tournaments.formats import scoring
from boardgames.tournaments.models import Deed, Entrant, State, Status, Table, Tournament
from boardgames.web.text import fold
from games.registry import Game

_ACTS_SHOWN = 100


@dataclass(frozen=True)
class Player:
    id: int
    """The entrant's, which forms send."""
    name: str
    user_id: int | None
    """None for someone entered by name."""
    state: State
    seed: int | None
    is_bot: bool = False
    was_offline: bool = False
    """Of a bot that sits out."""

    def __str__(self) -> str:
        """For people to read. An address or an export takes `name`."""
        return labelled(self.name, is_bot=self.is_bot)


@dataclass(frozen=True)
class SeatView:
    player: Player
    place: int | None
    points: Fraction | None
    """None until the table is decided."""
    claimed_place: int | None


@dataclass(frozen=True)
class TableView:
    id: int
    round: int
    number: int
    seats: tuple[SeatView, ...]
    """The first opens."""
    real_board: bool
    match: str
    """Its code. Empty on a real board, and until it starts."""
    started: bool
    verdict: str
    """A `Verdict`, or empty until it is decided."""
    claimed_by: Player | None
    """Who has entered a result that another must confirm."""

    def seat_of(self, player: Player | None) -> SeatView | None:
        return next((seat for seat in self.seats if seat.player == player), None)


@dataclass(frozen=True)
class RoundView:
    number: int
    game: Game
    tables: tuple[TableView, ...]
    byes: tuple[Player, ...]
    replayed: tuple[TableView, ...]
    """A knockout's tables that had no winner. Their replays are in `tables`."""
    started_at: datetime | None
    ended_at: datetime | None


@dataclass(frozen=True)
class Part:
    """What one table adds to a player's tie-breaks."""

    round: int
    opponents: tuple[Player, ...]
    points: Fraction
    buchholz: Fraction
    """The opponents' present points, or their mean."""
    sonneborn_berger: Fraction


@dataclass(frozen=True)
class Standing:
    rank: int
    player: Player
    points: Fraction
    buchholz: Fraction
    sonneborn_berger: Fraction
    parts: tuple[Part, ...]


@dataclass(frozen=True)
class Overview:
    tournament: Tournament
    players: tuple[Player, ...]
    """In the order in which they came, in every state."""
    rounds: tuple[RoundView, ...]
    """Those that have started. A league's all start together, and its tables one by one."""
    draft: RoundView | None
    """The next round, once it is paired. It is paired anew if anyone comes or goes."""
    round_count: int
    """As things stand."""
    standings: tuple[Standing, ...]
    games_off: tuple[Game, ...]
    """No online table of these starts while they are switched off."""
    cut_short: bool = False
    """Whether it ended before its last round."""

    def player_of(self, user_id: int | None) -> Player | None:
        return next((one for one in self.players if user_id and one.user_id == user_id), None)

    @property
    def api_off(self) -> bool:
        """Whether it admits bots, and they cannot play."""
        return self.tournament.admits_bots and not Policy.current().api_allowed

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if player.state == State.PRESENT]

    @property
    def between_rounds(self) -> bool:
        """Whether the organiser can start a round: also before the first."""
        decided = all(table.verdict for one in self.rounds for table in one.tables)
        return decided and not self.tournament.is_finished

    def tables_of(self, player: Player | None) -> list[TableView]:
        return [table for one in self.rounds for table in one.tables if table.seat_of(player)]

    def acts(self) -> list[tuple[datetime, str]]:
        """The organiser's latest, newest first, in the active language. It takes a query."""
        names = {player.id: str(player) for player in self.players}
        latest = self.tournament.acts.select_related("actor").order_by("-pk")[:_ACTS_SHOWN]
        return [(act.at, acts.describe(act, names)) for act in latest]

    def undone(self) -> list[str]:
        """What the latest round lost of the organiser's changes, until they make another."""
        latest = self.draft or next(reversed(self.rounds), None)
        if latest is None or latest.ended_at:
            return []
        names = {player.id: str(player) for player in self.players}
        changes = self.tournament.acts.filter(
            deed__in=[Deed.SWAPPED, Deed.MOVED, Deed.UNDONE], params__round=latest.number
        )
        newest = changes.select_related("actor").order_by("-pk")[:_ACTS_SHOWN]
        lost = takewhile(lambda act: act.deed == Deed.UNDONE, newest)
        return [acts.describe(act, names) for act in lost]


def of(tournament: Tournament) -> Overview:
    """It takes no lock. Entrants are read last, so that every seat finds its player."""
    rounds = list(tournament.rounds.all())
    stored = Table.objects.filter(round__in=rounds).annotate(match_code=F("match__code"))
    tables = list(stored)
    entrants = changing.entrants_of(tournament)
    players = _players(entrants)
    at_round = defaultdict(list)
    for table in tables:
        at_round[table.round_id].append(table)
    views = [
        RoundView(
            one.number,
            tournament.game_of(one.number),
            tuple(_table(t, one.number, players) for t in at_round[one.pk] if not t.replayed),
            tuple(players[key] for key in one.byes),
            tuple(_table(t, one.number, players) for t in at_round[one.pk] if t.replayed),
            one.started_at,
            one.ended_at,
        )
        for one in rounds
        # A merge may have dropped a draft, and one of its entrants, since it was read.
        if players.keys() >= {*one.byes, *(key for t in at_round[one.pk] for key in t.seats)}
    ]
    played = standings.values_of(rounds, tables)
    rows = standings.rank(tournament, entrants.values(), played)
    started = tuple(view for view in views if view.started_at)
    planned = pairing.planned(tournament, played, len(rows))
    return Overview(
        tournament,
        tuple(players.values()),
        started,
        next((view for view in views if not view.started_at), None),
        len(views) if tournament.is_finished else max(planned, len(views)),
        tuple(_standing(row, players) for row in rows),
        tuple(game for game in tournament.games if game.slug in Policy.current().games_off),
        cut_short=tournament.status == Status.OVER and len(started) < planned,
    )


def _players(entrants: Mapping[int, Entrant]) -> dict[int, Player]:
    """A name that the organiser gave yields to an account that has since come with the same."""
    taken = {fold(one.name) for one in entrants.values() if one.user and one.is_ranked}
    return {
        key: Player(
            key,
            f"{one.name} (2)" if not one.user and fold(one.name) in taken else one.name,
            one.user_id,
            State(one.state),
            one.seed,
            one.is_bot,
            one.was_offline,
        )
        for key, one in entrants.items()
    }


def _table(table: Table, round_number: int, players: Mapping[int, Player]) -> TableView:
    none = [None] * len(table.seats)
    points = standings.value_of(table).points
    columns = zip(
        table.seats, table.places or none, points or none, table.claim or none, strict=True
    )
    return TableView(
        table.pk,
        round_number,
        table.number,
        tuple(SeatView(players[key], place, won, claim) for key, place, won, claim in columns),
        table.real_board,
        table.match_code or "",  # type: ignore[attr-defined]
        table.started_at is not None,
        table.verdict,
        None if table.claimed_by is None else players[table.seats[table.claimed_by]],
    )


def _standing(row: scoring.Standing, players: Mapping[int, Player]) -> Standing:
    parts = tuple(
        Part(
            part.round,
            tuple(players[key] for key in part.opponents),
            part.points,
            part.opposition,
            part.opposition * part.points,
        )
        for part in row.parts
    )
    player = players[row.player]
    return Standing(row.rank, player, row.points, row.buchholz, row.sonneborn_berger, parts)
