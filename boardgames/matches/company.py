"""Tells the matches of people from those that programs play among themselves."""

from django.db.models import Exists, OuterRef

from boardgames.matches.models import Seat


def with_a_person() -> Exists:
    """For a query of matches."""
    return Exists(Seat.objects.filter(match=OuterRef("pk"), user__is_bot=False))
