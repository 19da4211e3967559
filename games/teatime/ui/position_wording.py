"""Why a position of Tea Time is impossible."""

from games.presentation import gettext_lazy as _

POSITION_REFUSALS = {
    "collection-count": _(
        "Give a collection for each of 2 to 4 players, with dots between them, as in held-H2c.0."
    ),
    "no-such-round": _("With %(seats)s players, the rounds are 1 to %(rounds)s."),
    "both-sides": _(
        "Player %(player)s holds both sides of the %(character)s, but those cards would collide."
    ),
    "one-alice": _("There is only one Alice: she is on the grid, or one player holds her."),
    "alice-too-early": _("Nobody holds Alice before the first card of a round is taken."),
    "alice-missing": _(
        "Alice is missing. Once a card is taken, she is on the grid, or a player holds her."
    ),
    "alice-opens": _("Player %(player)s holds Alice, so the next round is theirs to open."),
    "too-many-shown": _(
        "The grid and the collections show %(count)s %(character)s cards, but the game has only"
        " %(copies)s."
    ),
    "more-than-dealt": _(
        "The grid and the collections show more cards (%(count)s) than are dealt by round"
        " %(round)s (%(dealt)s)."
    ),
    "sides-unequal": _(
        "The grid and the collections must show as many normal cards (now %(normal)s) as mirrored"
        " ones (now %(mirrored)s). A card is missing, or on its wrong side."
    ),
    "deck-size": _(
        "In round %(round)s the deck holds %(needed)s cards, but this one holds %(count)s."
    ),
    "too-many-in-all": _(
        "With the deck, there are %(count)s %(character)s cards, but the game has only %(copies)s."
    ),
    "odd-discards": _(
        "An odd number of %(character)s cards is missing (%(count)s), but cards are discarded only"
        " in pairs."
    ),
}
