"""Tea Time's cards, refusals and notes in the active language."""

from collections.abc import Mapping

from django.utils.translation import gettext, gettext_noop, ngettext

from games.contract import Note, Refused
from games.presentation import Names, Wording, once_a_language
from games.presentation import gettext_lazy as _
from games.teatime.ui.position_wording import POSITION_REFUSALS

CARD_NAMES = {
    "H": gettext_noop("Hatter"),
    "C": gettext_noop("Cheshire Cat"),
    "R": gettext_noop("White Rabbit"),
    "Q": gettext_noop("Queen"),
    "P": gettext_noop("Caterpillar"),
    "M": gettext_noop("March Hare"),
    "h": gettext_noop("mirrored Hatter"),
    "c": gettext_noop("mirrored Cheshire Cat"),
    "r": gettext_noop("mirrored White Rabbit"),
    "q": gettext_noop("mirrored Queen"),
    "p": gettext_noop("mirrored Caterpillar"),
    "m": gettext_noop("mirrored March Hare"),
    "A": gettext_noop("Alice"),
}

REFUSALS = {
    **POSITION_REFUSALS,
    "move-notation": _("Write a move as one cell, like b2, or the two ends of a line, like a1-c3."),
    "same-ends": _("A line has two different ends. To take one card, write just %(cell)s."),
    "off-grid": _("There is no cell %(cell)s. The grid runs from a1 to %(last)s."),
    "not-a-line": _(
        "%(start)s and %(end)s are not in line. Take cards from one row, column or diagonal."
    ),
    "first-turn": _("On a round’s first turn, take exactly one card."),
    "second-turn": _("On a round’s second turn, take only one or two cards."),
    "too-many": _("That line is too long. Take at most three cards."),
    "empty-cell": _("There is no card at %(cell)s. Choose cards that are still on the table."),
    "gap": _("The line has a gap at %(cell)s. Take cards that lie side by side."),
    "deal-notation": _(
        "Write a deal as rows of the letters H, C, R, Q, P and M, with slashes between the rows, "
        "like HcRq/pMhC/RqPm."
    ),
    "deal-shape": _("For this many players, a deal has %(rows)s rows of %(columns)s cards."),
    "deal-sides": _(
        "The card at %(cell)s shows the wrong side. Capitals and small letters alternate like a "
        "chessboard, with a capital at a1."
    ),
    "deal-count": _(
        "The deck has too few %(character)s cards: this deal needs %(count)s, and it holds "
        "%(left)s."
    ),
}

NOTES = {
    "deal": _("Round %(round)s of %(rounds)s is dealt. %(name)s starts."),
    "open": _("%(name)s takes %(line)s: %(cards)s. Alice steps into its place."),
    "take": _("%(name)s takes %(line)s: %(cards)s."),
    "round-end": _("Round %(round)s ends, and %(name)s holds Alice."),
}


@once_a_language
def card_names() -> Mapping[str, str]:
    return {card: gettext(name) for card, name in CARD_NAMES.items()}


def list_cards(cards: str) -> str:
    return ", ".join(map(card_names().__getitem__, cards))


class TeaTimeWording(Wording):
    title = "Tea Time"
    designer = "Emanuele Ornella"
    publisher = "Gigamic"
    tagline = _("Gather guests from Wonderland, and keep them away from their reflections.")
    minutes = 10

    def refusal(self, refused: Refused) -> str:
        params = dict(refused.params)
        if "character" in params:
            params["character"] = list_cards(str(params["character"]))
        return REFUSALS[refused.code] % params

    def note(self, note: Note, names: Names) -> str:
        assert note.seat is not None
        params = {**note.params, "name": names[note.seat]}
        for key in params.keys() & {"cards", "character"}:
            params[key] = list_cards(str(params[key]))
        if note.code == "collide":
            return (
                ngettext(
                    "%(name)s discards %(pairs)s colliding pair of %(character)s cards.",
                    "%(name)s discards %(pairs)s colliding pairs of %(character)s cards.",
                    int(params["pairs"]),
                )
                % params
            )
        return NOTES[note.code] % params

    def score(self, score: int) -> str:
        return ngettext("%(score)s point", "%(score)s points", score) % {"score": score}
