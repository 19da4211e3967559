"""Positions of a two-player last round in which just one move wins."""

from collections.abc import Iterator, Sequence
from random import Random

from games.minds import GRADES, Puzzle
from games.teatime.cards import EMPTY
from games.teatime.engine.duel import Duel
from games.teatime.engine.forecast import face_value, forecast
from games.teatime.engine.greedy import grab, worth_after
from games.teatime.engine.symmetry import same_move
from games.teatime.grid import Line
from games.teatime.rules import TeaTime
from games.teatime.state import State

RULES = TeaTime()
CARDS_BY_GRADE = {1: range(4, 8), 2: range(5, 9), 3: range(8, 11)}
"""How many cards the grid holds where a puzzle of each grade is looked for."""
MOST_MATCHES = 15
REPLAYS = 4
"""How often each match's last round is played."""
BLUR = 3
CLOSE_SCORES = 12


def solvable(state: State) -> bool:
    """Whether the match's result under perfect play can be proved from here."""
    return state.seats == 2 and state.round == state.layout.rounds and not state.cleared


def find_puzzle(state: State) -> Puzzle[Line] | None:
    if not solvable(state):
        return None
    duel = Duel(state)
    winning = duel.winning()
    if not 0 < len(winning) < len(duel.moves):
        return None
    if not all(same_move(state, winning[0], other) for other in winning[1:]):
        return None
    return Puzzle(tuple(winning), _grade(state, duel.moves, winning))


def likely_puzzle(random: Random) -> State:
    """A position from a quickly played match: a puzzle of a random grade, or else of any."""
    grade, spare = random.choice(GRADES), None
    for _ in range(MOST_MATCHES):
        start = next(state for state in _play(RULES.setup(2, 0, {}), random) if solvable(state))
        for _ in range(REPLAYS):
            for state in _play(start, random):
                lead = state.scores[0] - state.scores[1]
                if _cards(state) not in CARDS_BY_GRADE[grade] or abs(lead) > CLOSE_SCORES:
                    continue
                if puzzle := find_puzzle(state):
                    if puzzle.grade == grade:
                        return state
                    spare = state
    return spare or start


def _play(state: State, random: Random) -> Iterator[State]:
    while not state.over:
        if state.cleared:
            state = RULES.apply_deal(state, RULES.draw_deal(state, random))
        yield state
        move = grab(state, RULES.legal_moves(state, state.mover), forecast(state), BLUR, random)
        state = RULES.apply_move(state, state.mover, move)


def _cards(state: State) -> int:
    return len(state.grid) - state.grid.count(EMPTY)


def _grade(state: State, moves: Sequence[Line], winning: Sequence[Line]) -> int:
    """Harder the further off the end is, and where taking the most points does not win."""
    scores = worth_after(state, moves, face_value())
    most = max(scores.values())
    greed_wins = all(move in winning for move in moves if scores[move] == most)
    cards = _cards(state)
    if greed_wins:
        return 1 if cards <= 7 else 2
    return 1 if cards <= 4 else 2 if cards <= 7 else 3
