"""How fast a match is played: `untimed`, live as in `180+2`, or by days a move as in `3d`."""

import re
from dataclasses import dataclass
from typing import Self

from django.db import models
from django.utils.html import avoid_wrapping
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.registry import Game

DAY = 24 * 60 * 60
SHORTEST_BANK, LONGEST_BANK = 15, 3 * 60 * 60
LONGEST_INCREMENT = 180
MOST_DAYS = 14


class Speed(models.TextChoices):
    UNTIMED = "untimed", gettext_lazy("Untimed")
    LIVE = "live", gettext_lazy("Live")
    DAYS = "days", gettext_lazy("Turn-based")


class BadPace(ValueError):
    """Its text says what is wrong, in a player's words."""


@dataclass(frozen=True)
class Pace:
    bank: int = 0
    increment: int = 0
    days: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        text = text.strip().lower()
        if text in ("", "untimed"):
            return cls()
        if found := re.fullmatch(r"([0-9]{1,9})\s*d(?:ays?)?", text):
            if not 1 <= int(found[1]) <= MOST_DAYS:
                raise BadPace(_("Allow 1 to %(most)s days a move.") % {"most": MOST_DAYS})
            return cls(days=int(found[1]))
        # A plus that was not escaped in a form arrives as a space.
        if not (found := re.fullmatch(r"([0-9]{1,9})(?:\s*\+\s*|\s+)([0-9]{1,9})", text)):
            raise BadPace(
                _("Write untimed; seconds plus an increment, as in 180+2; or days, as in 3d.")
            )
        bank, increment = int(found[1]), int(found[2])
        if not SHORTEST_BANK <= bank <= LONGEST_BANK or increment > LONGEST_INCREMENT:
            limits = {"least": SHORTEST_BANK, "most": LONGEST_BANK, "increment": LONGEST_INCREMENT}
            refusal = _("Allow %(least)s to %(most)s seconds, plus at most %(increment)s a move.")
            raise BadPace(refusal % limits)
        return cls(bank, increment)

    def __str__(self) -> str:
        if self.days:
            return f"{self.days}d"
        return f"{self.bank}+{self.increment}" if self.bank else "untimed"

    @property
    def speed(self) -> Speed:
        return Speed.DAYS if self.days else Speed.LIVE if self.bank else Speed.UNTIMED

    @property
    def label(self) -> str:
        if self.days:
            words = ngettext("%(count)s day a move", "%(count)s days a move", self.days)
            return words % {"count": self.days}
        if not self.bank:
            return str(Speed.UNTIMED.label)
        if self.bank % 60:
            words = _("%(bank)s s + %(increment)s s")
            label = words % {"bank": self.bank, "increment": self.increment}
        else:
            words = _("%(bank)s min + %(increment)s s")
            label = words % {"bank": self.bank // 60, "increment": self.increment}
        # A number stays on one line with its unit.
        return " +".join(map(avoid_wrapping, label.split(" +")))


def presets(game: Game) -> list[Pace]:
    """Quick, usual and thoughtful for this game's length; then by days; then untimed."""
    share = max(1, game.wording.minutes // 2)
    live = [Pace(60 * -(-share // 2), 2), Pace(60 * share, 5), Pace(120 * share, 10)]
    return [*live, Pace(days=1), Pace(days=3), Pace()]
