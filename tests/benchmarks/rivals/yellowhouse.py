"""The simple players that The Yellow House's bots are measured against."""

from games.yellowhouse.cards import GIFT_SIZE, HAND_SIZE, Give, Pass, counted, spread
from games.yellowhouse.claims import priced
from games.yellowhouse.engine.odds import odds_of, own_hand
from games.yellowhouse.engine.packed import (
    ALL_CLAIMED,
    ONE_CARD,
    OPPONENT,
    SIZE,
    after,
    claims,
    pack,
)

PLAYOUTS = 20


def shedder(view, moves, random):
    """Gives two random cards, and always sheds the most cards."""
    hand = own_hand(view)
    if view.giving:
        return _random_gift(hand, random)
    return max(
        random.sample(moves, len(moves)),
        key=lambda move: 0 if move == Pass() else priced(view.table, hand, move).cards,
    )


def playouts(view, moves, random):
    """Plays each move out twenty times at random, against hands dealt from what it cannot see."""
    odds = odds_of(view)
    hands = odds.hands

    def wins(move):
        dealt = random.choices(hands, odds.chances, k=PLAYOUTS)
        return sum(_play_out(_begun(view, opposing, move, random), random) for opposing in dealt)

    return max(random.sample(moves, len(moves)), key=wins) if len(moves) > 1 else moves[0]


def _random_gift(hand, random):
    return Give(tuple(sorted(random.sample(spread(hand), GIFT_SIZE))))


def _begun(view, opposing, move, random):
    hand = own_hand(view)
    if not view.giving:
        return after(view.table, hand, opposing, move)
    given, received = (pack(counted(gift.cards)) for gift in (move, _random_gift(opposing, random)))
    mine = HAND_SIZE * ONE_CARD + pack(hand) - given + received
    theirs = HAND_SIZE * ONE_CARD + pack(opposing) + given - received + OPPONENT
    sides = (mine, theirs) if view.viewer == view.table.turn else (theirs, mine)
    return *sides, pack(view.table.levels) + given + received, 0


def _play_out(spot, random):
    """Whether the viewer wins when both sides pick evenly among their legal moves."""
    mover, waiter, levels, trick = spot
    while mover & SIZE and waiter & SIZE:
        moves = claims(mover, waiter, levels, trick)
        if trick:
            moves.append((mover, levels, 0))
        mover, levels, trick = random.choice(moves)
        if trick & ALL_CLAIMED == ALL_CLAIMED:
            trick = 0
        else:
            mover, waiter = waiter, mover
    return not (waiter if mover & SIZE else mover) & OPPONENT


RIVALS = {"shedder": shedder, "playouts": playouts}
TRIALS = [
    (4, "shedder", 2, 0.97),
    (4, "playouts", 2, 0.80),
    (4, "level 3", 2, 0.60),
    (3, "level 2", 2, 0.60),
    (2, "level 1", 2, 0.60),
]
