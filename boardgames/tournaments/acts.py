"""The organiser's acts in words, in the active language."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from boardgames.tournaments.models import Act, Deed

TERM_LABELS = {
    "name": gettext_lazy("Name"),
    "slugs": gettext_lazy("Games"),
    "options": gettext_lazy("Options"),
    "format": gettext_lazy("Format"),
    "pace_text": gettext_lazy("Pace"),
    "seat_count": gettext_lazy("Players at a table"),
    "rated": gettext_lazy("Type of match"),
    "listed": gettext_lazy("Who can join"),
    "real_boards": gettext_lazy("Boards"),
    "round_count": gettext_lazy("Rounds"),
    "pause": gettext_lazy("Pause between rounds"),
    "starts_at": gettext_lazy("Starting time"),
    "closes_at": gettext_lazy("Closing date"),
    "allows_holidays": gettext_lazy("Holidays"),
    "bots": gettext_lazy("Bots"),
}
_SENTENCES = {
    Deed.EDITED: gettext_lazy("%(actor)s changed the terms: %(terms)s."),
    Deed.INVITED: gettext_lazy("%(actor)s invited %(players)s."),
    Deed.ENTERED: gettext_lazy("%(actor)s entered %(players)s."),
    Deed.REMOVED: gettext_lazy("%(actor)s removed %(players)s."),
    Deed.DROPPED: gettext_lazy("These no longer fit the terms, and were withdrawn: %(players)s."),
    Deed.SWAPPED: gettext_lazy("%(actor)s swapped two seats in round %(round)s: %(players)s."),
    Deed.MOVED: gettext_lazy("%(actor)s moved table %(table)s of round %(round)s online."),
    Deed.UNDONE: gettext_lazy(
        "Round %(round)s was paired again. The seats or board chosen for these players could not "
        "be kept: %(players)s."
    ),
    Deed.SETTLED: gettext_lazy(
        "%(actor)s entered the result of round %(round)s, table %(table)s: %(result)s."
    ),
    Deed.CORRECTED: gettext_lazy(
        "%(actor)s corrected the result of round %(round)s, table %(table)s: %(result)s."
    ),
    Deed.ENDED: gettext_lazy("%(actor)s ended the tournament early."),
    Deed.CANCELLED: gettext_lazy("%(actor)s cancelled the tournament."),
}


def describe(act: Act, names: Mapping[int, str]) -> str:
    """`names` has the entrants' by id. One who was merged into another is missing."""
    params = act.params
    players = [names.get(key) or _("a guest") for key in params.get("entrants", ())]
    placed = sorted(zip(params.get("places", ()), players, strict=False))
    sentence = str(_SENTENCES[Deed(act.deed)])
    if params.get("real"):
        sentence = _("%(actor)s moved table %(table)s of round %(round)s to a real board.")
    return sentence % {
        **params,
        "actor": act.actor.username,
        "players": ", ".join(players),
        "terms": ", ".join(str(TERM_LABELS[term]) for term in params.get("terms", ())),
        "result": ", ".join(f"{place}. {name}" for place, name in placed) or _("No result"),
    }
