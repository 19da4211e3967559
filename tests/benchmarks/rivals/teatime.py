"""Simple Tea Time players to measure the bots against. They share no code with the bots."""

from games.teatime.cards import ALICE, ALICE_POINTS, EMPTY, collect, score


def greedy(view, moves, random):
    """Takes the most points now."""
    state = view.table

    def points(move):
        cards = "".join(state.grid[cell] for cell in state.layout.lines[move])
        held, _ = collect(state.collections[state.mover], cards)
        return score(held, state.alice == state.mover or ALICE in cards)

    return _any_best(moves, points, random)


def minimax(view, moves, random):
    """Looks three turns ahead at its lead in points, and stops at the round's end."""
    state = view.table
    lines = state.layout.lines
    holdings = {}

    def taking(held, cards):
        if (held, cards) not in holdings:
            after, _ = collect(held, cards)
            gain = score(after, False) - score(held, False) + ALICE_POINTS * (ALICE in cards)
            holdings[held, cards] = after, gain
        return holdings[held, cards]

    def lines_on(grid):
        found = ((frozenset(cells), "".join(grid[i] for i in cells)) for cells in lines.values())
        return [(cells, cards) for cells, cards in found if EMPTY not in cards]

    def gain(cells, cards, left, mine, theirs, turns, depth):
        """What a line adds to its taker's lead, with best play for `depth` turns in all."""
        mine, gained = taking(mine, cards)
        if depth == 1:
            return gained
        if turns == 0:
            left = lines_on([ALICE if i in cells else card for i, card in enumerate(state.grid)])
        else:
            left = [line for line in left if cells.isdisjoint(line[0])]
        replies = (
            gain(*line, left, theirs, mine, turns + 1, depth - 1)
            for line in left
            if len(line[0]) <= turns + 2
        )
        return gained - max(replies, default=0)

    start = lines_on(state.grid), state.collections[state.mover], state.collections[1 - state.mover]

    def lead(move):
        cards = "".join(state.grid[cell] for cell in lines[move])
        return gain(frozenset(lines[move]), cards, *start, state.turns, 3)

    return _any_best(moves, lead, random)


def _any_best(moves, worth, random):
    values = {move: worth(move) for move in moves}
    most = max(values.values())
    return random.choice([move for move in moves if values[move] == most])


RIVALS = {"greedy": greedy, "minimax": minimax}
TRIALS = [
    (4, "minimax", 2, 0.95),
    (4, "greedy", 3, 2 / 3),
    (4, "greedy", 4, 0.5),
    (4, "level 3", 2, 0.6),
    (3, "level 2", 2, 0.6),
    (2, "level 1", 2, 0.6),
]
