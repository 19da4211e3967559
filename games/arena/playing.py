"""Seeded matches between our levels and outside programs, with no database."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from games.arena.program import Fault, Late, Program
from games.conclusion import concluded
from games.contract import Refused, Value
from games.match_json import MatchJson, view_json
from games.position import Event, Position, Step
from games.record import Record
from games.registry import Game
from games.thinking import Question, answer


@dataclass(frozen=True)
class Player:
    name: str
    mind: int | Program
    """One of our levels, or a program."""


@dataclass(frozen=True)
class Result:
    """Players are numbered as they were given, whatever their seats."""

    record: Record
    winners: Sequence[int]
    at_fault: int | None = None
    cause: str = ""


@dataclass(frozen=True)
class Arena:
    game: Game
    players: Sequence[Player]
    options: Mapping[str, Value]
    seed: int

    async def play(self, number: int) -> Result:
        """Matches count from 0. Each set of deals is played once with each player in each seat."""
        count = len(self.players)
        deals, shift = divmod(number, count)
        seated = [(seat + shift) % count for seat in range(count)]
        names = tuple(self.players[each].name for each in seated)
        record = Record(self.game, names, self.options, first=0, events=())
        position, events = record.start(), list[Event]()
        facts: dict[str, object] = {}
        at_fault, cause = None, ""
        while not position.over:
            if position.needs_deal:
                # A source for each round, so that other moves do not shift the later deals.
                chance = Random(f"{self.seed} {deals} {sum(e.seat is None for e in events)}")
                step = position.apply(position.draw_deal(chance))
            else:
                seat = position.to_move[0]
                asked = _match_json(number, len(events), names, position, seat)
                try:
                    step = await self._move(self.players[seated[seat]], position, asked)
                except Fault as fault:
                    kind = "time" if isinstance(fault, Late) else "forfeited"
                    at_fault, cause = seated[seat], str(fault)
                    facts = {"ending": {"kind": kind, "seat": seat}, "fault": cause}
                    break
            events.append(step.event)
            position = step.position
        ended = concluded(position, facts)
        assert ended is not None
        record = replace(record, events=tuple(events), extra=facts)
        return Result(record, [seated[seat] for seat in ended.winners], at_fault, cause)

    async def _move(self, player: Player, position: Position, asked: MatchJson) -> Step:
        assert asked.seat is not None
        if isinstance(player.mind, Program):
            move = await player.mind.ask(asked)
        else:
            await asyncio.sleep(0)  # Ctrl+C takes effect only here.
            seed = Random(f"{self.seed} {asked.id} {asked.revision}").getrandbits(32)
            move = answer(Question.of(position, asked.seat, player.mind, seed))
        try:
            return position.apply(Event(asked.seat, move))
        except Refused as refused:
            if isinstance(player.mind, Program):
                await player.mind.note_refusal()
            raise Fault.of_refused(move, self.game.explain(refused)) from None


def _match_json(
    number: int, revision: int, names: Sequence[str], position: Position, seat: int
) -> MatchJson:
    return MatchJson(
        id=f"arena-{number + 1}",
        game=position.rules.slug,
        status="playing",
        revision=revision,
        players=names,
        seat=seat,
        to_move=position.to_move,
        version=str(revision),
        legal=position.legal_moves(seat),
        view=view_json(position, seat),
        scores=position.scores,
        winners=(),
        seconds_left=None,
    )
