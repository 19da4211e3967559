"""The Soluna coach's notes as sentences."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext, ngettext_lazy

from games.coaches import Reasons
from games.contract import Note
from games.presentation import gettext_lazy as _
from games.reason_wording import Forms, addressed, listed
from games.soluna.ui.wording import stack_name

_STACK_KEYS = {"lifted", "below", "stack"}
_SYMBOL_KEYS = {"symbol", "kept", "covered"}
_SYMBOLS = {"S": _("suns"), "M": _("moons"), "T": _("stars"), "C": _("comets")}

_FATES = {
    # Translators: These three end a sentence such as "After this move, …".
    "covered": _("the last of the %(symbol)s is covered"),
    "safe": _("the %(symbol)s can no longer all be covered"),
    "stranded": _("a %(stack)s is stranded: no other stack can ever match it"),
}

_SENTENCES: dict[str, Forms] = {
    "allowed": (
        _("It lets you put a %(lifted)s on a %(below)s."),
        _("It lets %(name)s put a %(lifted)s on a %(below)s."),
    ),
    "matched": (
        _("It makes another stack of %(height)d, so you can put a %(lifted)s on a %(below)s."),
        _("It makes another stack of %(height)d, so %(name)s can put a %(lifted)s on a %(below)s."),
    ),
    "answer": (
        _("After the toughest reply, you put a %(lifted)s on a %(below)s."),
        _("After the toughest reply, %(name)s puts a %(lifted)s on a %(below)s."),
    ),
    "keep": (
        _("From here you can always keep the %(kept)s on top to the end."),
        _("From here %(name)s can always keep the %(kept)s on top to the end."),
    ),
    "cover": (
        _("From here you can always get all the %(covered)s covered."),
        _("From here %(name)s can always get all the %(covered)s covered."),
    ),
    "keep-and-cover": (
        _(
            "From here you can always get all the %(covered)s covered, and keep the %(kept)s on "
            "top."
        ),
        _(
            "From here %(name)s can always get all the %(covered)s covered, and keep the %(kept)s "
            "on top."
        ),
    ),
    "last-move": (
        _("No two stacks match any more, so you have made the last move."),
        _("No two stacks match any more, so %(name)s has made the last move."),
    ),
    "fixed-count": (
        ngettext_lazy(
            "Whatever is played, %(survivors)s: %(moves)d move is left, and it is yours.",
            "Whatever is played, %(survivors)s: %(moves)d moves are left, and you make the last.",
            "moves",
        ),
        ngettext_lazy(
            "Whatever is played, %(survivors)s: %(moves)d move is left, and %(name)s makes it.",
            "Whatever is played, %(survivors)s: %(moves)d moves are left, and %(name)s makes the "
            "last.",
            "moves",
        ),
    ),
    "best-count": (
        ngettext_lazy(
            "With best play %(survivors)s: the round lasts %(moves)d more move, and it is yours.",
            "With best play %(survivors)s: the round lasts %(moves)d more moves, and you make the "
            "last.",
            "moves",
        ),
        ngettext_lazy(
            "With best play %(survivors)s: the round lasts %(moves)d more move, and %(name)s makes "
            "it.",
            "With best play %(survivors)s: the round lasts %(moves)d more moves, and %(name)s "
            "makes the last.",
            "moves",
        ),
    ),
    "goal": (
        _(
            "Count the symbols: each one left on top ends as one stack, and in this round you move "
            "last if there are %(fewer)d or %(more)d."
        ),
        _(
            "Count the symbols: each one left on top ends as one stack, and in this round %(name)s "
            "moves last if there are %(fewer)d or %(more)d."
        ),
    ),
    "opener-wins": (_("The symbols fell %(counts)s, and whoever starts that throw can win it."),),
    "opener-loses": (
        _("The symbols fell %(counts)s, and whoever starts that throw loses to best play."),
    ),
    "winning-throws": (
        _("Count the symbols: starting wins only if they fall 4-4-3-1, 4-4-4-0 or 5-4-3-0."),
    ),
    "lost": (_("Against best play, every move loses this round."),),
    "traps": (
        _("This sets a trap: of your %(replies)d replies, %(count)d would lose."),
        _("This sets a trap: of the %(replies)d replies open to %(name)s, %(count)d would lose."),
    ),
}


class SolunaReasons(Reasons):
    def say(self, note: Note, names: Sequence[str], viewer: int | None) -> str:
        params = note.params
        words = {key: stack_name(str(params[key])) for key in params.keys() & _STACK_KEYS}
        for key in params.keys() & _SYMBOL_KEYS:
            words[key] = listed([str(_SYMBOLS[symbol]) for symbol in str(params[key])])
        if note.code in _FATES:
            step = int(params["step"])
            return _when(step) % {"fate": _FATES[note.code] % words, "count": step}
        if "symbols" in params:
            count = int(params["symbols"])
            words["survivors"] = ngettext(
                "%(count)d symbol stays on top", "%(count)d symbols stay on top", count
            ) % {"count": count}
        return addressed(_SENTENCES[note.code], note, names, viewer, **words)


def _when(step: int) -> str:
    if step == 0:
        return gettext("After this move, %(fate)s.")
    if step == 1:
        return gettext("After the reply, %(fate)s.")
    return ngettext(
        "In the best line, %(count)d move after this one, %(fate)s.",
        "In the best line, %(count)d moves after this one, %(fate)s.",
        step,
    )
