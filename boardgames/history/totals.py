"""What a list of entries adds up to, in one pass over the index that found them."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet, Sum

from boardgames.history.models import ANYONE, BOTS, Entry
from boardgames.history.results import COUNTED, Results
from games.registry import Game, all_games


@dataclass(frozen=True)
class Totals:
    matches: int
    results: Results
    """As the rows show them."""
    bots: Results | None
    """Those of them against bots, which a profile counts apart."""
    head_to_head: Results | None
    """Against the chosen opponent, where a table of several makes that differ from `results`."""
    gains: list[tuple[Game, int]]
    """Each game has a rating of its own."""

    @property
    def without_result(self) -> int:
        return self.matches - self.results.matches


def totals_of(entries: QuerySet[Entry], against: int = ANYONE) -> Totals:
    groups = entries.values_list("slug", "result", "counts_as").order_by()
    gained = Sum("rating_change", filter=Q(rated=True))
    shown, tallied, gains = Counter[str](), Counter[str](), Counter[str]()
    for slug, result, counts_as, count, gain in groups.annotate(n=Count("*"), gain=gained):
        shown[result] += count
        tallied[counts_as] += count
        if gain is not None:
            gains[slug] += gain
    results, own = _results(shown), _results(tallied)
    bots = _results(shown - tallied)
    return Totals(
        matches=shown.total(),
        results=results,
        bots=bots if against == ANYONE and bots.matches else None,
        head_to_head=own if against not in (ANYONE, BOTS) and own != results else None,
        gains=[(game, gains[game.slug]) for game in all_games() if game.slug in gains],
    )


def _results(counts: Counter[str]) -> Results:
    return Results(*(counts[result] for result in COUNTED))
