from itertools import combinations_with_replacement, permutations

from games.position import Event

ELEMENTS = ["money", "inspiration", "passion", "skill"]
GIFTS = [f"give {one} {two}" for one, two in combinations_with_replacement(ELEMENTS, 2)]
CLAIMS = ["claim {}", "strengthen {}", "strengthen {} support"]
MOVES = ["pass", *GIFTS, *(claim.format(element) for claim in CLAIMS for element in ELEMENTS)]


def check_pieces(steps):
    for step in steps:
        state = step.position.state
        table = state.table
        if step.event.seat is None:
            dealt = [step.event.text.count(letter) for letter in "MIPS"]
            scored = [card for cards in table.scored for card in cards]
            assert all(count + scored.count(card) <= 7 for card, count in enumerate(dealt))
        piles = [*state.hands, table.played(0), table.played(1)]
        assert [sum(counts) for counts in zip(*piles, strict=True)] == dealt
        assert all(count >= 0 for pile in piles for count in pile)
        assert [sum(state.hands[seat]) + sum(table.played(seat)) for seat in (0, 1)] == [12, 12]
        assert all(1 <= level <= 8 for level in table.levels)
        assert table.support_left >= 0
        assert max(table.support_used(0), table.support_used(1)) <= 3


def disguises(events, viewer):
    deals = [index for index, event in enumerate(events) if event.seat is None]
    for deal, next_deal in zip(deals, [*deals[1:], len(events)], strict=True):
        # The rest of the match shows whether a finished round gives its cards away.
        for other in _other_deals(events[deal].text, viewer):
            for end in (deal + 3, (deal + next_deal) // 2, len(events)):
                yield [*events[:deal], Event(None, other), *events[deal + 1 : end]]
        first_giver = events[deal + 1].seat
        if first_giver != viewer:
            for gift in GIFTS:
                yield [*events[: deal + 1], Event(first_giver, gift)]


def _other_deals(deal, viewer):
    """The deal, with one card changed in a hand that the viewer cannot see."""
    for seat in sorted({0, 1} - {viewer}):
        for old, new in permutations("MIPS", 2):
            hands = deal.split("/")
            hands[seat] = hands[seat].replace(old, new, 1)
            yield "/".join(hands)
