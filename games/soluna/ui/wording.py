"""Soluna's refusals and notes as sentences."""

from django.utils.translation import ngettext

from games.contract import Note, Refused, Value
from games.presentation import Names, Wording, once_a_language
from games.presentation import gettext_lazy as _
from games.soluna.state import Stack
from games.soluna.ui.position_wording import POSITION_REFUSALS

STACK_NAMES = {
    # Translators: A stack by its top symbol and its height. Sentences put the article before it.
    "S": _("sun stack of %(height)d"),
    "M": _("moon stack of %(height)d"),
    "T": _("star stack of %(height)d"),
    "C": _("comet stack of %(height)d"),
}

NO_MATCH = {
    "S": _(
        "Those stacks differ in both height and symbol. "
        "Pick one of height %(height)d, or one with a sun on top."
    ),
    "M": _(
        "Those stacks differ in both height and symbol. "
        "Pick one of height %(height)d, or one with a moon on top."
    ),
    "T": _(
        "Those stacks differ in both height and symbol. "
        "Pick one of height %(height)d, or one with stars on top."
    ),
    "C": _(
        "Those stacks differ in both height and symbol. "
        "Pick one of height %(height)d, or one with a comet on top."
    ),
}

REFUSALS = {
    **POSITION_REFUSALS,
    "unreadable-throw": _(
        "A throw is twelve letters, each S (sun), M (moon), T (stars) or C (comet), "
        "as in SSSMMMTTTCCC."
    ),
    "unreadable-move": _(
        "That is not a Soluna move. Name two places from a to l, as in a>d, or say start or defer"
        " when you choose who moves first."
    ),
    "one-symbol-too-often": _(
        "The discs cannot fall that way: one symbol shows %(count)d times, "
        "but each is on only %(limit)d discs."
    ),
    "two-symbols-too-often": _(
        "The discs cannot fall that way: two symbols show %(count)d times together, "
        "but any two are on only %(limit)d discs."
    ),
    "empty-place": _("There is no stack at %(place)s. Move one stack onto another."),
    "onto-itself": _(
        "A stack cannot go on itself. Pick another with the same height or the same symbol."
    ),
    "choose-first": _(
        "First choose who moves first in this round: start, or defer to your opponent."
    ),
    "nothing-to-choose": _("Who starts this round is already settled. Move a stack."),
}

NOTES = {
    "thrown": _("Round %(round)d: the discs are thrown, and %(name)s starts."),
    "thrown-to-choose": _(
        "Round %(round)d: the discs are thrown, and %(name)s chooses who starts."
    ),
    "start": _("%(name)s chose to start."),
    "defer": _("%(name)s chose to let %(opponent)s start."),
    "lifted": _("%(name)s put a %(lifted)s (%(source)s) on a %(below)s (%(target)s)."),
    "round-won": _("%(opponent)s cannot move, so %(name)s wins round %(round)d."),
}

NEXT_ROUND = {
    "loser-starts": _("The loser starts"),
    "loser-chooses": _("The loser chooses who starts"),
}


def stack_name(stack: Stack) -> str:
    return _stack_name(stack[-1], len(stack))


@once_a_language
def _stack_name(symbol: str, height: int) -> str:
    return STACK_NAMES[symbol] % {"height": height}


class SolunaWording(Wording):
    title = "Soluna"
    designer = "Bruno Faidutti"
    publisher = "Steffen Spiele"
    tagline = _("Stack suns, moons, stars and comets. Whoever moves last wins.")
    minutes = 10
    option_labels = {"rounds_to_win": _("Rounds to win"), "next_round": _("After each round")}

    def option_value(self, name: str, value: Value) -> str:
        return str(NEXT_ROUND[str(value)] if name == "next_round" else value)

    def refusal(self, refused: Refused) -> str:
        if refused.code == "no-match":
            return NO_MATCH[str(refused.params["symbol"])] % refused.params
        return REFUSALS[refused.code] % refused.params

    def note(self, note: Note, names: Names) -> str:
        assert note.seat is not None
        params = {**note.params, "name": names[note.seat], "opponent": names[1 - note.seat]}
        if note.code == "lifted":
            params |= {key: stack_name(str(params[key])) for key in ("lifted", "below")}
        return NOTES[note.code] % params

    def score(self, score: int) -> str:
        return ngettext("%(count)d round", "%(count)d rounds", score) % {"count": score}
