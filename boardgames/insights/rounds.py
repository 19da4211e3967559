"""The rounds that a player kept and stole, and when in a round they go wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from boardgames.insights.models import Summary
from boardgames.insights.rates import Rate


@dataclass(frozen=True)
class Bars:
    rows: list[tuple[str, Rate]]
    finding: str = ""


def kept_and_stolen(summaries: Sequence[Summary]) -> Bars:
    kept = Rate.of((one.kept, one.winning) for one in summaries)
    stolen = Rate.of((one.stolen, one.losing) for one in summaries)
    return Bars([(_("Won rounds that you kept"), kept), (_("Lost rounds that you stole"), stolen)])


def mistakes_by_third(summaries: Sequence[Summary]) -> Bars:
    labels = (
        pgettext("in a round", "Early"),
        pgettext("in a round", "In the middle"),
        pgettext("in a round", "Late"),
    )
    findings = (
        _("You go wrong most often early in a round."),
        _("You go wrong most often in the middle of a round."),
        _("You go wrong most often late in a round."),
    )
    rates = [Rate.of(one.thirds[third] for one in summaries) for third in range(3)]
    known = [rate for rate in rates if not rate.needed]
    finding = ""
    if len(known) > 1:
        worst, second, *_rest = sorted(known, key=lambda rate: -rate.share)
        unclear = _("No part of a round stands out as your weakest.")
        finding = findings[rates.index(worst)] if worst.clearly_above(second) else unclear
    return Bars(list(zip(labels, rates, strict=True)), finding)
