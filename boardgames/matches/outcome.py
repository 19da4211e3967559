"""How a match ended, and what it counts for. Pages, exports, records and followers all ask this."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.conclusion import Conclusion


class Ending(models.TextChoices):
    RULES = "rules", _("Played to the end")
    RESIGNED = "resigned", _("Resigned")
    TIME = "time", _("Out of time")
    ABANDONED = "abandoned", _("Abandoned")
    ABORTED = "aborted", _("Aborted")
    AGREED = "agreed", _("Cancelled by agreement")
    FORFEITED = "forfeited", _("Forfeited")
    STOPPED = "stopped", _("Ended by staff")


class Result(models.TextChoices):
    WIN = "win", _("Won")
    SHARED = "shared", _("Shared win")
    LOSS = "loss", _("Lost")
    NONE = "none", _("No result")


@dataclass(frozen=True)
class Outcome(Conclusion):
    """A conclusion on the site, where ratings may be at stake."""

    started_rated: bool
    all_moved: bool

    @property
    def was_rated(self) -> bool:
        """Whether it counted in ratings when it ended."""
        return self.started_rated and self.played_for and self.all_moved

    @property
    def rated(self) -> bool:
        """Whether it counts in ratings now."""
        return self.was_rated and not self.annulled

    def rating_due(self, seat: int, rating_change: int | None) -> bool:
        """Whether the seat's rating has yet to follow, given the change that is stored."""
        return (self.rated and seat in self.counts_for) != (rating_change is not None)
