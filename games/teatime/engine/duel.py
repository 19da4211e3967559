"""Solves the rest of a two-player round.

A round only splits the cards on the grid between the players, so its result depends on nothing
but the *share*: the set of cells that the mover ends with. For each set of cells still on the
grid, one long integer holds a bit for every share gathered so far: can the mover force their
goal from there? A shift and an OR then try one line in thousands of positions at once.
"""

from collections.abc import Sequence
from math import floor

from games.teatime.cards import ALICE, EMPTY
from games.teatime.engine.forecast import Forecast, forecast
from games.teatime.engine.packing import STEPS, Worth, pack
from games.teatime.grid import Line
from games.teatime.state import State

LANES = 4
"""How many openings one sweep solves side by side. More would outgrow the processor's cache."""
DIGITS = bytes.maketrans(b"\0\1", b"01")


class Duel:
    """A dealt position, seen by its mover. A *lead* is theirs, by the forecast, at round's end."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.forecast: Forecast = forecast(state)
        self._worth = Worth(self.forecast)
        self._cells = [index for index, card in enumerate(state.grid) if card != EMPTY]
        bits = {cell: 1 << place for place, cell in enumerate(self._cells)}
        self._masks = {
            line: sum(bits[cell] for cell in cells)
            for line, cells in state.layout.lines.items()
            if all(cell in bits for cell in cells)
        }
        self.moves = [
            line for line, mask in self._masks.items() if mask.bit_count() <= state.most_cards
        ]
        self._within = _lines_within(len(bits), list(self._masks.values()))
        self._leads: dict[int, list[float]] = {}

    def winning(self) -> list[Line]:
        """In the last round, every move that wins against any defence."""
        return self.reaching(self.moves, 0)

    def reaching(self, moves: Sequence[Line], goal: float) -> list[Line]:
        """Those of the moves that force a lead of at least `goal`."""
        full = len(self._within) - 1
        if self.state.turns:
            _, waiting = self._sweep([self._leads_after(0)], goal)
            masks = self._masks
            return [move for move in moves if waiting[full ^ masks[move]] >> masks[move] & 1]
        # Each opening puts Alice in another cell, which makes it a game of its own.
        replies = [mask for mask in self._within[full] if mask.bit_count() <= 2]
        found = []
        for start in range(0, len(moves), LANES):
            batch = moves[start : start + LANES]
            moving, _ = self._sweep([self._leads_after(self._masks[move]) for move in batch], goal)
            found += [
                move
                for lane, move in enumerate(batch)
                if all(moving[full ^ reply] >> lane & 1 for reply in replies)
            ]
        return found

    def best(
        self, moves: Sequence[Line], step: float, *, stop_at_one: bool = False
    ) -> tuple[list[Line], float]:
        """The moves that force the greatest lead, and that lead rounded down to a `step`.

        With `stop_at_one`, it stops when one move is left, and the lead is only a lower bound.
        """
        if self.state.turns or len(moves) == 1:
            leads = self._leads_after(0 if self.state.turns else self._masks[moves[0]])
            trial, stride = floor(sum(leads) / len(leads) / step), max(1, round(1.5 / step))
        else:
            # Every opening still in the running costs a sweep, so start from a likely one's lead.
            likely = max(moves, key=lambda move: sum(self._leads_after(self._masks[move])))
            trial, stride = round(self.best([likely], step)[1] / step), 1
        kept = list(moves)
        low: int | None = None
        high: int | None = None
        while True:
            if found := self.reaching(kept, trial * step):
                kept, low = found, trial
                if high == low + 1 or (stop_at_one and len(kept) == 1):
                    return kept, low * step
            else:
                high = trial
                if low is not None and high == low + 1:
                    return kept, low * step
            if low is None or high is None:
                trial += stride if found else -stride
                stride *= 2
            else:
                trial = (low + high) // 2

    def _leads_after(self, opening: int) -> list[float]:
        """The lead for each share, once the mover has opened with that cell's mask, if not 0."""
        if opening not in self._leads:
            state, worth = self.state, self._worth
            mine, theirs = pack(state, state.mover), pack(state, 1 - state.mover)
            steps = [STEPS[state.grid[cell]] for cell in self._cells]
            if opening:
                place = opening.bit_length() - 1
                mine, steps[place] = mine + steps[place], STEPS[ALICE]
            shares = [mine]
            for step in steps:
                shares += [held + step for held in shares]
            both = mine + theirs + sum(steps)
            self._leads[opening] = [worth[held] - worth[both - held] for held in shares]
        return self._leads[opening]

    def _sweep(self, games: Sequence[list[float]], goal: float) -> tuple[list[int], list[int]]:
        """Where the goal can be forced, by the cells left: with the mover to move, and waiting.

        Bit `share * len(games) + game` answers for one share. A share that overlaps the cells
        left means nothing, and no other bit depends on it.
        """
        lanes, size = len(games), len(self._within)
        flags = bytearray(size * lanes)
        for lane, leads in enumerate(games):
            flags[lane::lanes] = bytes([lead >= goal for lead in leads])
        reached = int(flags.translate(DIGITS)[::-1], 2)
        moving, waiting = [reached], [reached]
        for left in range(1, size):
            some, every = 0, (1 << (size - left) * lanes) - 1
            for line in self._within[left]:
                rest = left ^ line
                some |= waiting[rest] >> line * lanes
                every &= moving[rest]
            moving.append(some)
            waiting.append(every)
        return moving, waiting


def _lines_within(cells: int, lines: Sequence[int]) -> list[list[int]]:
    """For each set of cells, the lines that lie wholly in it."""
    within: list[list[int]] = [[]]
    for place in range(cells):
        top = 1 << place
        ending_here = [line for line in lines if line >> place == 1]
        within += [
            within[lower] + [line for line in ending_here if line & (lower | top) == line]
            for lower in range(top)
        ]
    return within
