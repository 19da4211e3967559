"""The cards, each written as one letter, and what a collection of them is worth."""

CHARACTERS = "HCRQPM"
"""A capital is a character's normal side, a small letter its mirrored side."""
ALICE = "A"
EMPTY = "."

POINTS = (5, 1, 3, 6, 10, 15)
"""What one character scores, by the number held. More than five score as five."""
ALICE_POINTS = 4

Collection = tuple[int, ...]
"""A count for each character: positive for normal cards, negative for mirrored ones."""

NO_CARDS: Collection = (0,) * len(CHARACTERS)


def points(count: int) -> int:
    return POINTS[min(abs(count), len(POINTS) - 1)]


def score(collection: Collection, has_alice: bool) -> int:
    return sum(map(points, collection)) + (ALICE_POINTS if has_alice else 0)


def collect(collection: Collection, cards: str) -> tuple[Collection, str]:
    """The collection with these cards added, and a capital for each pair that collided."""
    counts = list(collection)
    collided = ""
    for card in cards.replace(ALICE, ""):
        index = CHARACTERS.index(card.upper())
        side = 1 if card.isupper() else -1
        if counts[index] * side < 0:
            collided += card.upper()
        counts[index] += side
    return tuple(counts), collided
