"""A position such as `SM2-T.C-S3-.-M2C2- p1 2-1 to4`."""

from games.contract import Options
from games.position_notation import PositionNotation
from games.position_words import (
    Words,
    counted_pattern,
    in_rows,
    read_counts,
    write_counts,
    write_rows,
)
from games.soluna.position_checks import check
from games.soluna.stacks import lifts
from games.soluna.state import SYMBOLS, Stack, Stacks, State

_EXAMPLE = "SM2-T.C-S3-.-M2C2- p1 2-1 to4"
_ROWS, _COLUMNS = 3, 4
_EMPTY = "-"


class SolunaNotation(PositionNotation[State]):
    def write(self, state: State) -> str:
        words = [
            write_rows([_write_stack(stack) for stack in state.stacks], _COLUMNS) or "deal",
            f"p{state.turn + 1}",
            "-".join(map(str, state.scores)),
            f"to{state.rounds_to_win}",
            "loser-chooses" if state.loser_chooses else "",
            "choosing" if state.choosing else "",
        ]
        return " ".join(filter(None, words))

    def read(self, text: str) -> State:
        state = parse(text)
        check(state)
        return state

    def options(self, state: State) -> Options:
        next_round = "loser-chooses" if state.loser_chooses else "loser-starts"
        return {"rounds_to_win": state.rounds_to_win, "next_round": next_round}


def parse(text: str) -> State:
    """What the text says, possible or not."""
    words = Words(text, _EXAMPLE)
    turn = words.seat() or 0
    rounds_to_win = int(words.labelled("to", r"\d") or 4)
    score = words.take(r"(\d) ?[-:] ?(\d)")
    next_round = words.take("loser[- ](starts|chooses)")
    choosing = bool(words.take("choosing"))
    stacks = _read_stacks(words)
    scores = (int(score[1]), int(score[2])) if score else (0, 0)
    return State(
        rounds_to_win=rounds_to_win,
        loser_chooses=bool(next_round and next_round[1].lower() == "chooses"),
        turn=turn,
        # A round in which nothing can move is over, and in the score already.
        round=sum(scores) + any(lifts(stacks)),
        stacks=stacks,
        choosing=choosing,
        won_before=scores,
    )


def _read_stacks(words: Words) -> Stacks:
    undealt = words.take("deal")
    groups = words.pieces(f"{counted_pattern(SYMBOLS)}|{_EMPTY}")
    if undealt and any(groups):
        raise words.unreadable(undealt[0])
    if undealt:
        return ()
    # Only the top symbol counts, so the covered discs are taken to show it too.
    return tuple(
        "".join(symbol * height for symbol, height in read_counts(cell.upper()))
        for cell in in_rows(groups, _ROWS, _COLUMNS)
    )


def _write_stack(stack: Stack) -> str:
    return write_counts([(stack[-1], len(stack))]) if stack else _EMPTY
