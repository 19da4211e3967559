"""Made-up summaries for a site that `fill` made, since reviewing it all would take hours."""

from random import Random

from boardgames.insights.models import Summary
from boardgames.matches.models import Seat


def summarise_all(name):
    """As of a player who improves, and who is weakest early in a round."""
    random = Random(0)
    seats = list(Seat.objects.filter(user__username=name).order_by("ended_at"))
    summaries = []
    for number, seat in enumerate(seats):
        slips = 0.45 - 0.3 * number / len(seats)
        thirds = [
            [sum(random.random() < slips * weight for _ in range(4)), 4]
            for weight in (1.8, 0.8, 0.4)
        ]
        summaries.append(
            Summary(
                seat=seat,
                decisions=12,
                mistakes=sum(mistakes for mistakes, _ in thirds),
                winning=3,
                kept=random.randint(1, 3),
                losing=2,
                stolen=random.randint(0, 1),
                hindsight=False,
                thirds=thirds,
            )
        )
    Summary.objects.bulk_create(summaries, ignore_conflicts=True)
