"""Marks in words, for the analysis board and the command alike."""

from collections.abc import Collection
from typing import Literal

from django.utils.translation import ngettext, pgettext

from games.analysts import Mark
from games.presentation import gettext as _
from games.presentation import once_a_language


def percent(chance: float) -> str:
    """An estimate never reads as certain."""
    return _("%(number)s%%") % {"number": min(max(round(100 * chance), 1), 99)}


@once_a_language
def verdict(mark: Mark) -> str:
    if not mark.exact:
        return _("%(chance)s chance") % {"chance": percent(mark.chance)}
    if mark.estimate is not None:
        if mark.chance:
            sentence = _("Wins with open hands (%(chance)s with hidden hands)")
        else:
            sentence = _("Loses with open hands (%(chance)s with hidden hands)")
        return sentence % {"chance": percent(mark.estimate)}
    if mark.hindsight:
        return _("Wins with open hands") if mark.chance else _("Loses with open hands")
    if mark.length is None:
        return pgettext("a move", "Wins") if mark.chance else _("Loses")
    if mark.chance:
        sentence = ngettext("Wins in %(count)s move", "Wins in %(count)s moves", mark.length)
    else:
        sentence = ngettext("Loses in %(count)s move", "Loses in %(count)s moves", mark.length)
    return sentence % {"count": mark.length}


def basis(marks: Collection[Mark], stake: Literal["round", "match"]) -> str:
    """What the marks are of, and how far they can be trusted."""
    if stake == "round":
        sentences = [_("Each mark is the round’s result for the player who moves.")]
    else:
        sentences = [_("Each mark is the match’s result for the player who moves.")]
    if any(mark.exact and not mark.hindsight for mark in marks):
        sentences.append(_("Wins and losses are proved, with best play on both sides."))
    if any(mark.hindsight for mark in marks):
        sentences.append(_("Wins and losses are hindsight: best play with all hands open."))
    if any(not mark.exact or mark.estimate is not None for mark in marks):
        sentences.append(_("A chance is an estimate, from what that player can see."))
    return " ".join(sentences)
