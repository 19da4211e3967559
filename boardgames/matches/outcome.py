"""How a match ended, and what it counts for. Pages, exports, records and followers all ask this."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _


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
class Outcome:
    ending: str
    leaver: int | None
    """The seat that ended the match early."""
    annulled: bool
    ranks: tuple[int | None, ...]
    """Each seat's place. None where the match has no result."""
    started_rated: bool
    all_moved: bool

    @property
    def decided(self) -> bool:
        """Whether there is a result."""
        left_early = self.leaver is not None and self.ending != Ending.ABORTED
        return (self.ending == Ending.RULES or left_early) and not self.annulled

    @property
    def early(self) -> bool:
        """Whether something other than the rules ended it."""
        return self.ending != Ending.RULES

    @property
    def winners(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.ranks) if rank == 1]

    @property
    def rated(self) -> bool:
        """Whether it counts in ratings now."""
        return self.started_rated and self.decided and self.all_moved

    @property
    def counts_for(self) -> list[int]:
        """The seats for which the result proves something.

        When one of several leaves early the scores do not, and a friend could fix a win.
        """
        if not self.decided:
            return []
        if self.leaver is not None and len(self.ranks) > 2:
            return [self.leaver]
        return list(range(len(self.ranks)))

    def result_of(self, seat: int) -> Result:
        if self.ranks[seat] is None:
            return Result.NONE
        if self.ranks[seat] != 1:
            return Result.LOSS
        return Result.WIN if len(self.winners) == 1 else Result.SHARED

    def between(self, seat: int, other: int) -> Result:
        """Against one opponent, finishing ahead of them is a win."""
        own, theirs = self.ranks[seat], self.ranks[other]
        if own is None or theirs is None:
            return Result.NONE
        return Result.SHARED if own == theirs else Result.WIN if own < theirs else Result.LOSS
