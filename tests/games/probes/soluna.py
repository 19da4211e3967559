from itertools import product

MOVES = ["start", "defer", *(f"{a}>{b}" for a, b in product("abcdefghijkl", repeat=2))]


def check_pieces(steps):
    for step in steps:
        if step.event.seat is None:
            thrown, stacks_left = step.event.text, 12
        stacks_left -= ">" in step.event.text
        stacks = [stack for stack in step.position.state.stacks if stack]
        assert len(stacks) == stacks_left
        assert sorted("".join(stacks)) == sorted(thrown)
