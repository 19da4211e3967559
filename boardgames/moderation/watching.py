"""The cases that the site raises itself. It imposes only a bar from pairing and rated play."""

from datetime import timedelta

from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from boardgames.accounts.models import Policy, User
from boardgames.chat.models import Message
from boardgames.chat.signals import message_sent
from boardgames.lobby import withdrawing
from boardgames.matches.models import Match
from boardgames.matches.outcome import Ending
from boardgames.matches.reliability import finished_seats
from boardgames.moderation import reporting, sanctioning, standing, words
from boardgames.moderation.models import Category, Kind, Report, Sanction
from boardgames.web.transactions import afterwards

WORD_REPORTS_A_CASE = 10

ABANDONED, OUT_OF, WITHIN = 3, 10, timedelta(days=7)
BARS = (timedelta(minutes=10), timedelta(minutes=30), timedelta(hours=2), timedelta(hours=12))
BARS_COUNT_FOR = timedelta(days=30)


@receiver(message_sent)
def look_for_watched_words(message: Message, **_: object) -> None:
    if comment := _to_report(message.text, message.author_id):
        reporting.file(message.author, Category.WORDS, message.match, message, comment=comment)


def look_at_a_name(tournament_code: str, name: str, author: User) -> None:
    """Call it in the transaction that puts the name in a tournament. It may lock the author."""
    shown = {"tournament": tournament_code, "shown": name}
    # Whoever comes and goes shows the same name again, also after a moderator has passed it.
    earlier = Report.objects.filter(case__player=author, evidence__has_key="tournament")
    comment = _to_report(name, author.pk)
    if comment and not any(shown.items() <= report.evidence.items() for report in earlier):
        reporting.file(author, Category.WORDS, None, comment=comment, facts=shown)


def _to_report(text: str, author_id: int) -> str:
    """The watched words in it, unless the author's case has enough such reports."""
    found = words.found_in(text, Policy.current().watched_words)
    raised = Report.objects.open().filter(case__player=author_id, category=Category.WORDS)
    return ", ".join(found) if found and raised.count() < WORD_REPORTS_A_CASE else ""


def look_for_abandoning(match: Match, **_: object) -> None:
    leavers = [seat.user for seat in match.seated if seat.walked_away and seat.user]
    for player in sorted(leavers, key=lambda player: player.pk):
        if not player.deleted_at and _keeps_leaving(player):
            _bar_from_pairing(standing.lock(player), match)


def _keeps_leaving(player: User) -> bool:
    latest = finished_seats(player.pk).filter(ended_at__gt=timezone.now() - WITHIN)
    return sum(latest.values_list("walked_away", flat=True)[:OUT_OF]) >= ABANDONED


def _went_on_leaving(player: User, bar: Sanction) -> bool:
    """On purpose, and since the bar began."""
    meant = Q(match__ending=Ending.RESIGNED) | Q(match__started_at__gt=bar.created_at)
    since = finished_seats(player.pk).filter(meant, walked_away=True, ended_at__gt=bar.created_at)
    return since.count() >= ABANDONED


def _bar_from_pairing(player: User, match: Match) -> None:
    now = timezone.now()
    bars = player.sanctions.standing().filter(kind=Kind.UNPAIR)
    running = bars.in_force().order_by("created_at").last()
    # One absence can lose many slow matches at once, and a banned player could not come back.
    if player.is_banned or (running and not _went_on_leaving(player, running)):
        return
    earlier = bars.filter(created_at__gt=now - BARS_COUNT_FOR).count()
    until = now + BARS[min(earlier, len(BARS) - 1)]
    reporting.file(player, Category.ABANDONING, match)
    sanctioning.announce(Sanction(player=player, kind=Kind.UNPAIR, until=until))
    # Afterwards, as no match may be locked after a player.
    afterwards(lambda: withdrawing.from_rated_tables(player))
