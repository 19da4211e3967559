"""How long things are kept, read from the code that clears them, so that the page stays true."""

from datetime import timedelta

from django.conf import settings

from boardgames.accounts.preferences import COOKIE_AGE
from boardgames.analysis import due as analysis
from boardgames.chat import due as chat
from boardgames.lobby import clearing
from boardgames.lobby import due as lobby
from boardgames.matches import due as matches
from boardgames.matches import holidays
from boardgames.moderation import due as moderation
from boardgames.moderation.merging import LONGEST_PASSED_ON
from boardgames.notifications import due as notifications
from boardgames.puzzles import due as puzzles
from boardgames.replays.uploading import HOURS_KEPT


def in_days() -> dict[str, int]:
    periods = {
        "unused_guest": lobby.UNUSED_GUEST_AGE,
        "cancelled_table": clearing.CANCELLED_KEPT,
        "chat": chat.KEPT,
        "evidence": moderation.EVIDENCE_KEPT,
        "cases": moderation.RECORD_KEPT,
        "looks": analysis.LOOKS_KEPT,
        "holidays": holidays.YEAR,
        "notices": notifications.NOTICES_KEPT,
        "visits": matches.VISITS_KEPT,
        "visitor_puzzles": puzzles.VISITORS_KEPT,
        "upload": timedelta(hours=HOURS_KEPT),
        "session": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "form_cookie": timedelta(seconds=settings.CSRF_COOKIE_AGE or 0),
        "guest_sanctions": LONGEST_PASSED_ON,
        "preferences": COOKIE_AGE,
        "push_cookie": COOKIE_AGE,
    }
    return {name: period.days for name, period in periods.items()}
