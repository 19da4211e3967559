from collections import Counter
from itertools import combinations

from games.teatime.cards import ALICE, CHARACTERS

CELLS = [f"{column}{row}" for row in "1234" for column in "abcde"]
MOVES = [*CELLS, "f1", "a5", *(f"{start}-{end}" for start, end in combinations(CELLS, 2))]
COPIES = {2: 10, 3: 8, 4: 10}


def check_pieces(steps):
    pairs = Counter()
    for step in steps:
        state = step.position.state
        if step.event.seat is not None:
            pairs.update(state.last.collided.upper())
        for index, character in enumerate(CHARACTERS):
            on_grid = state.grid.upper().count(character)
            held = sum(abs(collection[index]) for collection in state.collections)
            total = state.to_come[index] + on_grid + held + 2 * pairs[character]
            assert total == COPIES[state.seats]
        alices = state.grid.count(ALICE) + (state.alice is not None)
        assert alices == (0 if step.event.seat is None else 1)
    assert not any(state.to_come)
