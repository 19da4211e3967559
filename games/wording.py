"""Refusals that are the same in every game."""

from django.utils.translation import gettext_lazy as _

REFUSALS = {
    "seat-count": _("This game cannot be played by %(count)s. Its player counts: %(allowed)s."),
    "no-such-seat": _("There is no seat %(seat)s. Seats count from 0 to %(last)s."),
    "unknown-option": _("This game has no option “%(name)s”."),
    "option-value": _("The option “%(name)s” must be one of: %(allowed)s."),
    "match-over": _("The match is already over."),
    "too-long": _("A move or a deal has at most %(limit)s characters."),
    "no-deal-due": _("No deal is due: the round is still being played."),
    "deal-due": _("A deal must come before the next move."),
    "not-your-turn": _("It is not this player’s turn."),
    "no-notation": _("%(game)s has no notation for positions."),
    "position-too-long": _("A position has at most %(limit)s characters."),
    "position-empty": _("The position is empty. Write one like this: %(example)s"),
    "position-unreadable": _(
        "The part “%(part)s” cannot be read. Write a position like this: %(example)s"
    ),
    "position-repeats": _("The position has both “%(first)s” and “%(second)s”. Keep one of them."),
    "position-shape": _(
        "The table has %(rows)s rows of %(columns)s places. Write a hyphen for an empty place, and"
        " a dot between rows."
    ),
    "no-such-player": _("There is no player %(player)s. The players are 1 to %(count)s."),
}
