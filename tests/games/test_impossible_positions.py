"""Each way in which a position can be impossible, and what the player is told."""

from itertools import combinations_with_replacement

import pytest

from games.contract import Illegal, Refused
from games.position_text import read_position, write_position
from games.registry import get_game
from games.soluna.engine.solver import shape_of
from games.soluna.state import SYMBOLS
from tests.games.random_play import NAMES

THROW = "SSSMMMTTTCCC"
GRID = "HcRq.pMhC.RqPm"
HANDS = "M3I3P3S3.M3I3P3S3"
LATER = "M2I3P3S2.M3I2P3S3 p2 played-MS.I gave-MI.PS"

REFUSED = {
    "soluna": [
        ("SSSMMMTTTCC", "3 rows of 4 places"),
        ("SSS.MMMTT.TCCC", "3 rows of 4 places"),
        (f"{THROW} p3", "no player 3"),
        (f"{THROW} deal", "“deal” cannot be read"),
        ("S2SSMMMTTTCCC", "add up to 13"),
        ("SSSSSSSMMTTC", "one symbol shows 7 times"),
        ("SSSSSSMMMMMT", "two symbols show 11 times"),
        ("S3S3S3S3--------", "No throw leads to these stacks"),
        (f"{THROW} to5", "between 1 and 4"),
        (f"{THROW} 3-0 to2", "score is 2"),
        (f"{THROW} 0-4", "player 2 has already won"),
        ("S8M4---------- p1 4-1", "player 1 has already won"),
        ("S8M4---------- p1 1-0", "Add it to player 2’s score"),
        (f"{THROW} 0-1 choosing", "only in a match with that option"),
        ("S2-SMMMTTTCCC 0-1 loser-chooses choosing", "before any stack has moved"),
        (f"{THROW} 1-0 loser-chooses choosing", "player 1 has lost no round"),
        ("deal p1 1-0 loser-chooses", "player 1 has lost no round"),
    ],
    "teatime": [
        (f"{GRID} held-0", "each of 2 to 4 players"),
        (f"{GRID} held-0.0.0", "4 rows of 4 places"),
        (f"{GRID} p3", "no player 3"),
        (f"{GRID} round6", "the rounds are 1 to 5"),
        (f"{GRID} round0", "the rounds are 1 to 5"),
        (GRID.upper(), "b1 shows the wrong side"),
        (f"{GRID} held-Hh.0", "Player 1 holds both sides of the Hatter"),
        ("AcRq.pMhC.RqPm held-HA.0", "only one Alice"),
        ("-cRq.pMhC.RqPm held-HA.A", "only one Alice"),
        (f"{GRID} held-A.0", "Nobody holds Alice before"),
        ("-cRq.pMhC.RqPm held-H.0", "Alice is missing"),
        ("----.----.---- held-H6A.c6 p2", "the next round is theirs"),
        (f"{GRID} held-H9.c9 round3", "show 11 Hatter cards"),
        (f"{GRID} held-H.c", "more cards (14) than are dealt by round 1 (12)"),
        ("AcRq.pMhC.RqPm held-h.0", "normal cards (now 5) as mirrored ones (now 7)"),
        (f"{GRID} round2", "holds 36 cards, but this one holds 48"),
        (f"{GRID} deck-H9C7R8Q8P8M8", "there are 11 Hatter cards"),
        (f"{GRID} held-H.c round5", "odd number of Hatter cards is missing (7)"),
    ],
    "yellowhouse": [
        ("M3I3P3S3", "Give both hands"),
        (f"{HANDS} p0", "no player 0"),
        ("0.0 levels2222", "Both hands are empty"),
        ("M3I3P3S3.0 p1", "Player 2 has no cards"),
        (f"{HANDS} scored-M.M", "only 7 cards of money, but 8"),
        ("deal scored-0.MIP", "player 2 has already won"),
        ("deal scored-SS.0", "player 1 has already won"),
        ("M3I3P3S2.M3I3P3S3", "11 in hand and 0 played"),
        (f"{HANDS} gave-M.0", "exactly two cards"),
        ("MI4P4S3.M3I3P3S3 gave-MM.0", "gives more money than they hold"),
        ("MI4P4S3.M3I3P3S3 levels3311 gave-II.MM", "Player 1 was given more money"),
        (f"{HANDS} levels2222 gave-MI.0", "until both gifts are made"),
        (f"{LATER} levels2222 trick-P", "claimed passion in this trick"),
        ("MI3P3S3.M3I2P3S3 p2 played-M2.I gave-MI.PS trick-MIM", "two claims of money"),
        ("M2I3P2S3.M3I2P3S2 played-MP.IS gave-MI.PS trick-MIPS", "at most three"),
        (f"{LATER} levels2222 trick-IM", "money follows inspiration"),
        (f"{LATER} levels9222", "levels are 1 to 8"),
        (f"{LATER} levels1222", "four levels in all"),
        (f"{LATER} levels1322", "gifts lifted money to level 2"),
        (f"{LATER} levels2232", "Too few cards of passion"),
        ("I3P3S3.M3I3P3S3 levels4222 played-M3.0 gave-MI.PS", "money cannot have reached level 4"),
        (f"{LATER} levels2222 support4.0", "three Support cards a round"),
        (f"{LATER} levels2222 support1.0", "More Support is used"),
        (f"{LATER} levels3222", "without more Support"),
    ],
}


@pytest.mark.parametrize(
    ("slug", "text", "reason"), [(slug, *case) for slug in REFUSED for case in REFUSED[slug]]
)
def test_an_impossible_position_is_refused_with_the_reason(slug, text, reason):
    game = get_game(slug)
    with pytest.raises(Refused) as refused:
        read_position(game, text)
    assert reason in game.explain(refused.value)


@pytest.mark.parametrize(
    ("slug", "typed", "canonical"),
    [
        ("soluna", THROW.lower(), "SSSM.MMTT.TCCC p1 0-0 to4"),
        ("teatime", "HcRq/pMhC/RqPm", f"{GRID} held-0.0 p1 round1 deck-H8C8R8Q8P8M8"),
        ("yellowhouse", "M3 I3 P3 S3 / M3 I3 P3 S3 p2", f"{HANDS} p2"),
        ("yellowhouse", "mmmiiipppsss/SSSMMMIIIPPP", f"{HANDS} p1"),
    ],
)
def test_a_first_deal_is_a_position_too(slug, typed, canonical):
    game = get_game(slug)
    assert write_position(game, read_position(game, typed)) == canonical


def splits(discs, most):
    if not discs:
        yield ()
    for height in range(min(discs, most), 0, -1):
        yield from ((height, *rest) for rest in splits(discs - height, height))


def test_soluna_accepts_just_the_1934_positions_that_play_reaches():
    tables = {}
    for heights in splits(12, 12):
        rows = [()]
        for height in set(heights):
            tops = list(combinations_with_replacement(SYMBOLS, heights.count(height)))
            rows = [(*row, *(top * height for top in more)) for row in rows for more in tops]
        tables |= {shape_of(row): row for row in rows}
    accepted = 0
    for stacks in tables.values():
        text = "".join(f"{stack[0]}{len(stack)}" for stack in stacks) + "-" * (12 - len(stacks))
        try:
            accepted += bool(read_position(get_game("soluna"), f"{text} 1-1"))
        except Illegal:
            continue
    assert accepted == 1934


def test_a_soluna_match_that_was_set_up_names_no_round_that_it_does_not_know():
    game = get_game("soluna")
    position = read_position(game, "S8M4---------- p2 4-1")
    tally = game.board.context(position.view(0), NAMES[:2])["tally"]
    assert tally == [("north", "Won 4 rounds"), ("south", "Won 1 round")]
