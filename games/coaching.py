"""Says why a move lost and why another wins. All but `say` search, so run them in a child."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from games.coaches import Basis, Case
from games.contract import Note
from games.minds import LEVELS
from games.position import Event, Position
from games.registry import Game, get_game

_LONGEST_PLAIN_LINE = 12
"""Where a game has no coach, its mind plays a line out for at most this many moves."""


@dataclass(frozen=True)
class Explanation:
    why_not: tuple[Note, ...]
    why: tuple[Note, ...]
    """A sentence each, against the played move and for the better one. None without a coach."""
    punishment: tuple[Event, ...]
    winning_line: tuple[Event, ...]
    """They begin with the played move and the better one, and never go past a deal."""
    why_not_basis: Basis
    why_basis: Basis
    """What each side's notes and line rest on."""
    depth: int
    """How many moves, the played one included, until a person would see what it cost."""


def explain(position: Position, seat: int, played: str, better: str) -> Explanation:
    """For two legal moves in a game that has a mind. It may show hidden cards."""
    rules, coach = position.rules, get_game(position.rules.slug).coach
    if coach is None:
        against, for_better = (_played_out(position, seat, move) for move in (played, better))
        depth = len(against.line)
    else:
        moves = rules.read_move(played), rules.read_move(better)
        against, for_better = coach.compare(position.state, seat, *moves)
        depth = coach.depth(position.state, seat, moves[0])
    punishment, winning_line = (
        tuple(Event(mover, rules.write_move(move)) for mover, move in case.line)
        for case in (against, for_better)
    )
    return Explanation(
        why_not=against.notes,
        why=for_better.notes,
        punishment=punishment,
        winning_line=winning_line,
        why_not_basis=against.basis,
        why_basis=for_better.basis,
        depth=depth,
    )


def refutation_depth(position: Position, seat: int, played: str) -> int:
    """An explanation's `depth`, at less than its cost."""
    coach = get_game(position.rules.slug).coach
    if coach is None:
        return len(_played_out(position, seat, played).line)
    return coach.depth(position.state, seat, position.rules.read_move(played))


def reason_for(slug: str, view: Any, move: str) -> tuple[Note, ...]:
    """Why a hint's move is good, from its seat's view alone. Nothing, without a coach."""
    game = get_game(slug)
    return game.coach.reason_for(view, game.rules.read_move(move)) if game.coach else ()


def say(game: Game, note: Note, names: Sequence[str], viewer: int | None) -> str:
    """A note as plain text in the active language, with "you" for the viewer's seat."""
    assert game.reasons is not None, "A game with a coach words its notes"
    return game.reasons.say(note, names, viewer)


def _played_out(position: Position, seat: int, text: str) -> Case[Any]:
    """A mind promises only a good move, not the best one, so its line is an estimate."""
    rules, mind = position.rules, get_game(position.rules.slug).mind
    assert mind is not None
    random, line = Random(0), [(seat, rules.read_move(text))]
    position = position.apply(Event(seat, text)).position
    while position.to_move and len(line) < _LONGEST_PLAIN_LINE:
        seat = position.to_move[0]
        moves = rules.legal_moves(position.state, seat)
        move = mind.choose(position.view(seat), moves, LEVELS[-1], random)
        line.append((seat, move))
        position = Position(rules, rules.apply_move(position.state, seat, move))
    return Case((), tuple(line), "estimate")
