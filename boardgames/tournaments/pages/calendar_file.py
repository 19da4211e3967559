"""A tournament that has a date, as a file for a calendar."""

from datetime import UTC, timedelta
from urllib.parse import urlsplit

from django.utils import timezone

from boardgames.tournaments.models import Status, Tournament

_REMINDER = timedelta(minutes=15)
_AN_EVENING = timedelta(hours=2)


def write(tournament: Tournament, url: str, terms: str) -> bytes:
    """Fetched again after an edit, it replaces the entry that a calendar already has."""
    from icalendar import Alarm, Calendar, Event  # It takes 3 MB, and many sites never need it.

    assert tournament.starts_at is not None
    starts = tournament.starts_at.astimezone(UTC)
    event = Event()
    event.add("uid", f"{tournament.code}@{urlsplit(url).hostname}")
    event.add("sequence", tournament.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", starts)
    event.add("dtend", starts + _AN_EVENING)
    event.add("summary", tournament.name)
    event.add("description", f"{terms}\n{url}")
    event.add("url", url)
    event.add("status", "CANCELLED" if tournament.status == Status.CANCELLED else "CONFIRMED")
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", tournament.name)
    alarm.add("trigger", -_REMINDER)
    event.add_component(alarm)
    calendar = Calendar()
    calendar.add("prodid", "-//Boardgames//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
