"""A match's conclusion as sentences in the active language."""

from django.utils.translation import gettext as _

from games.conclusion import Conclusion
from games.presentation import Names


def summary(conclusion: Conclusion, names: Names) -> str:
    sentences = [ending(conclusion, names), headline(conclusion, names), caveat(conclusion)]
    return " ".join(filter(None, sentences))


def headline(conclusion: Conclusion, names: Names, viewer: int | None = None) -> str:
    leaders = conclusion.leaders
    listed = ", ".join(names[seat] for seat in leaders)
    if not leaders:
        return _("No result.")
    if conclusion.cut_short and viewer is not None:
        return place(conclusion, viewer) + "."
    if conclusion.cut_short:
        return _("In first place: %(names)s.") % {"names": listed}
    if viewer in leaders:
        return _("You win!") if len(leaders) == 1 else _("You share the win!")
    if len(leaders) == 1:
        return _("%(name)s wins.") % {"name": listed}
    return _("%(names)s share the win.") % {"names": listed}


def place(conclusion: Conclusion, seat: int) -> str:
    """Empty for two players, where winning or losing says it all."""
    ranks = conclusion.ranks
    if len(ranks) <= 2 or ranks[seat] is None:
        return ""
    return _("Place %(place)s of %(count)s") % {"place": ranks[seat], "count": len(ranks)}


def ending(conclusion: Conclusion, names: Names) -> str:
    """Empty for a match that was played to its end, and stands."""
    if conclusion.annulled:
        return _("The site’s staff annulled the match.")
    if not conclusion.early:
        return ""
    leaver = conclusion.leaver
    if leaver is None and conclusion.ending in ("time", "abandoned", "aborted"):
        return _("The players ran out of time together.")
    sentence = {
        "resigned": _("%(name)s resigned."),
        "time": _("%(name)s ran out of time."),
        "abandoned": _("%(name)s abandoned the match."),
        "aborted": _("%(name)s made no first move, so the match is aborted."),
        "agreed": _("The players agreed to cancel the match."),
        "forfeited": _("%(name)s can no longer play here, and forfeits."),
        "stopped": _("The site’s staff ended the match."),
    }.get(conclusion.ending) or _("The match ended here, before it was played out.")
    return sentence % {"name": "" if leaver is None else names[leaver]}


def caveat(conclusion: Conclusion) -> str:
    """Why a result does not count for everyone. Empty where it does."""
    if conclusion.decided and conclusion.from_position:
        return _("Practice from a position does not count.")
    if conclusion.decided and conclusion.one_device:
        return _("A match on one device does not count.")
    return _("The others get no win or loss.") if conclusion.cut_short else ""
