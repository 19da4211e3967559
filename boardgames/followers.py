"""What follows each match's ending, in order. `matches/filing.py` runs them."""

from django.utils.translation import gettext_lazy as _

from boardgames.bots import tuning
from boardgames.history import ledger
from boardgames.matches.filing import Follower
from boardgames.matches.models import Match
from boardgames.moderation import watching
from boardgames.notifications import receivers as notices
from boardgames.ratings import rating
from boardgames.reviews import asking
from boardgames.tournaments import results


def _rate(match: Match) -> None:
    rating.follow(match)
    ledger.copy_rating_changes(match)


FOLLOWERS = [
    Follower(
        "ratings",
        _("Ratings"),
        _rate,
        corrects=True,
        ordered=True,
        urgent=lambda match: match.rated,
    ),
    Follower("history", _("History"), ledger.follow, corrects=True),
    Follower("even", _("The even bot’s level"), tuning.follow, corrects=True),
    Follower("notices", _("Notifications"), notices.follow, corrects=True),
    Follower("tournaments", _("Tournaments"), results.follow, corrects=True),
    Follower("reviews", _("Reviews"), asking.queue),
    Follower("watch", _("Checking for abandoned matches"), watching.look_for_abandoning),
]
