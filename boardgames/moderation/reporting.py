"""Filing a report, which opens a case or joins the open one."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.chat import reading
from boardgames.chat.models import Message
from boardgames.matches.models import Match
from boardgames.moderation import evidence, fair_play, standing
from boardgames.moderation.models import Case, Category
from boardgames.web.refusals import Invalid, TooMany
from boardgames.web.transactions import action

REPORTS_A_DAY = 10
LATELY = timedelta(days=7)
SEVERITY = {
    Category.THREATS: 4,
    Category.ABUSE: 3,
    Category.COMPUTER: 2,
    Category.FIXING: 2,
    Category.NAME: 2,
    Category.WORDS: 2,
    Category.SPAM: 1,
}


@dataclass(frozen=True)
class Subject:
    """What is being reported, and whom that can concern."""

    players: list[User]
    match: Match | None = None
    message: Message | None = None


def about_player(reporter: User, name: str) -> Subject:
    player = User.objects.named(name).filter(deleted_at=None).first()
    if player is None:
        raise Invalid(_("There is no player of that name."), code="no_such_player")
    if player == reporter:
        raise Invalid(_("You cannot report yourself."), code="yourself")
    together = Match.objects.filter(seats__user=reporter, changed_at__gt=timezone.now() - LATELY)
    return Subject([player], together.filter(seats__user=player).order_by("-changed_at").first())


def about_message(reporter: User, number: int) -> Subject:
    """Someone who may not read it gets the same answer whether or not the message exists."""
    at_own_tables = Message.objects.filter(match__seats__user=reporter)
    message = at_own_tables.filter(pk=number).select_related("author", "match").first()
    if message is None or not reading.seen_by(reporter, message.match).contains(message):
        raise Invalid(
            _("You cannot see that message. You can still report a player from their page."),
            code="no_such_message",
        )
    if message.author == reporter:
        raise Invalid(_("You cannot report yourself."), code="yourself")
    return Subject([message.author], message.match, message)


def about_match(reporter: User, code: str) -> Subject:
    match = Match.objects.filter(code=code).first()
    if match is None:
        raise Invalid(_("There is no such match."), code="no_such_match")
    people = [seat.user for seat in match.seated if seat.user and not seat.user.deleted_at]
    if not (others := [person for person in people if person != reporter]):
        raise Invalid(_("That match has no other player to report."), code="nobody_to_report")
    return Subject(others, match)


@action
def report(reporter: User, player: User, category: str, subject: Subject, comment: str) -> None:
    since = timezone.now() - timedelta(days=1)
    if reporter.reports_made.filter(created_at__gt=since).count() >= REPORTS_A_DAY:
        raise TooMany(
            _("You can make %(limit)d reports in 24 hours. Try again tomorrow.")
            % {"limit": REPORTS_A_DAY},
            code="too_many_reports",
        )
    file(player, category, subject.match, subject.message, reporter=reporter, comment=comment)
    if category == Category.COMPUTER:
        fair_play.ask_for_reviews(player, subject.match)


def file(
    player: User,
    category: str,
    match: Match | None,
    message: Message | None = None,
    *,
    reporter: User | None = None,
    comment: str = "",
) -> None:
    """Call it in a transaction. The same report sent twice is kept once."""
    player = standing.lock(player)
    case, _opened = Case.objects.get_or_create(player=player, closed_at=None)
    content = {
        "reporter": reporter,
        "category": category,
        "match": match,
        "message_id": message.pk if message else None,
        "comment": comment,
    }
    if not case.reports.filter(**content).exists():
        case.reports.create(**content, evidence=evidence.gather(player, match, message))
    case.severity = max(case.severity, SEVERITY.get(Category(category), 0))
    case.save(update_fields=["severity"])
