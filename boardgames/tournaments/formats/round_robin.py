"""Everyone meets everyone once, by the circle method."""

from collections.abc import Sequence

from boardgames.tournaments.formats.rounds import Openings, Round


def schedule(players: Sequence[int]) -> list[Round]:
    """All the rounds. In an odd field, each player has one bye."""
    circle, hub = (players, None) if len(players) % 2 else (players[:-1], players[-1])
    openings, rounds, size = Openings([]), [], len(circle)
    for turn in range(size):
        pairs = [
            (circle[(turn + step) % size], circle[turn - step]) for step in range(1, size // 2 + 1)
        ]
        # In this order each player opens every other round, which settles who opens in a tie.
        pairs = [two[::-1] if number % 2 else two for number, two in enumerate(pairs)]
        if hub is not None:
            pairs.append((hub, circle[turn]) if turn % 2 else (circle[turn], hub))
        byes = (circle[turn],) if hub is None else ()
        rounds.append(Round(tuple(map(openings.seat, pairs)), byes))
    return rounds
