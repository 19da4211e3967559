"""The Yellow House's refusals and log, in the active language."""

from collections.abc import Mapping

from django.utils.translation import ngettext

from games.contract import Note, Refused, Value
from games.presentation import Names, Wording, once_a_language
from games.presentation import gettext_lazy as _
from games.yellowhouse.cards import Element
from games.yellowhouse.notation import BY_WORD
from games.yellowhouse.ui.position_wording import POSITION_REFUSALS

ELEMENTS = {
    "money": _("money"),
    "inspiration": _("inspiration"),
    "passion": _("passion"),
    "skill": _("skill"),
}

REFUSALS = {
    **POSITION_REFUSALS,
    "unreadable-deal": _(
        "Write a deal as two hands in the letters M, I, P and S with a slash between them, "
        "such as MMMIIIPPPSSS/MMMMIIIIPPSS."
    ),
    "unreadable-move": _(
        "Write a move like one of these: “give money skill”, “claim money”, “strengthen money”, "
        "“strengthen money support” or “pass”."
    ),
    "unknown-element": _(
        "“%(word)s” is not an element. Write “money”, “inspiration”, “passion” or “skill”."
    ),
    "gift-size": _("A gift is exactly two cards. Name both, as in “give money skill”."),
    "support-for-claim": _(
        "Support stands in for a discard, never for the claim. Use it when you strengthen."
    ),
    "hand-size": _("Each player is dealt twelve cards, but one of these hands has %(count)s."),
    "too-many": _(
        "This deal has %(dealt)s cards of %(element)s, but the deck holds only %(available)s."
    ),
    "gift-due": _("A round opens with gifts. First choose two cards for your opponent."),
    "gifts-over": _("This round’s gifts have been made. Play a card instead."),
    "none-held": _("You hold no %(element)s. Choose another element."),
    "only-one-held": _("You hold only one card of %(element)s. Give a different second card."),
    "leader-must-claim": _("You lead this trick, so you must claim: play one card of any element."),
    "already-claimed": _(
        "This trick already has a claim of %(element)s. Play another element, or pass."
    ),
    "top-level": _("Nothing answers a claim at level 8, the top of the track. You can only pass."),
    "not-higher": _(
        "A claim must beat level %(to_beat)s, and %(element)s is at %(level)s. "
        "Strengthen it, play another element, or pass."
    ),
    "already-higher": _(
        "You cannot strengthen %(element)s, as it is already above the last claim. Just claim it."
    ),
    "support-limit": _(
        "You have used your three Support cards this round. Pay with your own cards, or pass."
    ),
    "support-gone": _("The Support pool is empty. Pay with your own cards, or pass."),
}

NOTES = {
    "dealt": _("Round %(round)s is dealt. After the gifts, %(name)s leads."),
    "gift-chosen": _("%(name)s has chosen a gift."),
    "claimed": _("%(name)s claims %(element)s at level %(level)s."),
    "passed": _("%(name)s passes, so %(leader)s leads."),
    "trick-full": _("All four elements are claimed, so %(name)s leads."),
    "round-won": _("%(name)s has no cards left, wins round %(round)s and scores %(element)s."),
}


def element_name(element: Element) -> str:
    return element_names()[element]


@once_a_language
def element_names() -> Names:
    return tuple(str(ELEMENTS[card.word]) for card in Element)


class YellowHouseWording(Wording):
    title = "The Yellow House"
    designer = "Geonil"
    publisher = "Mandoo Games"
    tagline = _("Two painters, one argument. Outbid your rival and be first to empty your hand.")
    minutes = 20

    def refusal(self, refused: Refused) -> str:
        params = _translated(refused.params)
        if refused.code in {"too-few", "too-few-with-support"}:
            return _too_few(refused.code, int(params["needed"])) % params
        return REFUSALS[refused.code] % params

    def note(self, note: Note, names: Names) -> str:
        params = _translated(note.params)
        if note.seat is not None:
            params["name"] = names[note.seat]
        if "leader" in params:
            params["leader"] = names[int(params["leader"])]
        return _sentence(note) % params

    def score(self, score: int) -> str:
        return ngettext("%(count)s round", "%(count)s rounds", score) % {"count": score}


def _translated(params: Mapping[str, Value]) -> dict[str, Value]:
    return {
        key: element_name(BY_WORD[str(value)]) if key in {"element", "first", "second"} else value
        for key, value in params.items()
    }


def _too_few(code: str, needed: int) -> str:
    if code == "too-few":
        return ngettext(
            "Claiming %(element)s at level %(level)s takes %(needed)s card, and you hold "
            "%(held)s. Find a cheaper play, or pass.",
            "Claiming %(element)s at level %(level)s takes %(needed)s cards, and you hold "
            "%(held)s. Find a cheaper play, or pass.",
            needed,
        )
    return ngettext(
        "Even with Support, claiming %(element)s at level %(level)s takes %(needed)s card, "
        "and you hold %(held)s. Play another element, or pass.",
        "Even with Support, claiming %(element)s at level %(level)s takes %(needed)s cards, "
        "and you hold %(held)s. Play another element, or pass.",
        needed,
    )


def _sentence(note: Note) -> str:
    match note.code, note.params:
        case "gave", {"first": first, "second": second} if first == second:
            return str(_("%(name)s gives two cards of %(first)s."))
        case "gave", _:
            return str(_("%(name)s gives %(first)s and %(second)s."))
        case "supported", {"discards": 0}:
            return str(_("%(name)s uses Support to lift %(element)s to %(level)s, and claims it."))
        case "supported", {"discards": int(discards)}:
            return ngettext(
                "%(name)s uses Support and discards %(discards)s card to lift %(element)s "
                "to %(level)s, and claims it.",
                "%(name)s uses Support and discards %(discards)s cards to lift %(element)s "
                "to %(level)s, and claims it.",
                discards,
            )
        case "strengthened", {"discards": int(discards)}:
            return ngettext(
                "%(name)s discards %(discards)s card to lift %(element)s to %(level)s, "
                "and claims it.",
                "%(name)s discards %(discards)s cards to lift %(element)s to %(level)s, "
                "and claims it.",
                discards,
            )
    return str(NOTES[note.code])
