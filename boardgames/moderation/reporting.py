"""Filing a report, which opens a case or joins the open one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.chat import reading
from boardgames.chat.models import Message
from boardgames.matches.models import Match
from boardgames.moderation import cases, evidence, fair_play, staff, standing
from boardgames.moderation.models import Case, Category
from boardgames.web.limits import made_within
from boardgames.web.refusals import Invalid, Outdated, TooMany
from boardgames.web.transactions import action

REPORTS_A_DAY = 10
LATELY = timedelta(days=7)
_MATCHES_OFFERED = 20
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
class Meeting:
    """A table that the reporter shared with the player, and how much the player typed there."""

    match: Match
    typed: int


@dataclass(frozen=True)
class Subject:
    """What is being reported, and whom that can concern."""

    players: list[User]
    match: Match | None = None
    message: Message | None = None
    meetings: Sequence[Meeting] = ()
    """The matches that the reporter may pick in place of `match`."""


def about_player(reporter: User, name: str) -> Subject:
    player = User.objects.named(name).filter(deleted_at=None).first()
    if player is None:
        raise Invalid(_("There is no player of that name."), code="no_such_player")
    if player == reporter:
        raise Invalid(_("You cannot report yourself."), code="yourself")
    meetings = _meetings(reporter, player)
    likeliest = next((one.match for one in meetings if one.typed or _is_recent(one.match)), None)
    return Subject([player], likeliest, meetings=meetings)


def _meetings(reporter: User, player: User) -> list[Meeting]:
    """Every table with words of the player's, and then their latest matches. Each newest first."""
    said = reading.ever_shown_to(reporter).filter(author=player, phrase="", room="")
    counted = said.values("match").annotate(count=Count("pk"), last=Max("pk")).order_by("-last")
    typed = {row["match"]: row["count"] for row in counted}
    tables = Match.objects.in_bulk(typed)
    together = Match.objects.filter(seats__user=reporter).filter(seats__user=player)
    silent = together.exclude(pk__in=typed).order_by("-changed_at", "-pk")[:_MATCHES_OFFERED]
    return [
        *(Meeting(tables[key], count) for key, count in typed.items() if key in tables),
        *(Meeting(match, 0) for match in silent),
    ]


def _is_recent(match: Match) -> bool:
    return match.changed_at > timezone.now() - LATELY


def about_message(reporter: User, number: int) -> Subject:
    """Someone who may not read it gets the same answer whether or not the message exists."""
    shown = reading.ever_shown_to(reporter)
    message = shown.filter(pk=number).select_related("author", "match").first()
    if message is None:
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
    # Whoever spoke at a waiting table may have left it, and a cancelled one has no seats.
    spoke = reading.ever_shown_to(reporter).filter(match=match).values("author")
    seated = [seat.user for seat in match.seated if seat.user]
    people = dict.fromkeys([*seated, *User.objects.filter(Q(pk__in=spoke) | Q(pk=match.host_id))])
    if not (others := [one for one in people if one != reporter and not one.deleted_at]):
        raise Invalid(_("That match has no other player to report."), code="nobody_to_report")
    return Subject(others, match)


@action
def report(reporter: User, player: User, category: str, subject: Subject, comment: str) -> None:
    if reporter.reports_made.filter(made_within(timedelta(days=1))).count() >= REPORTS_A_DAY:
        raise TooMany(
            _("You can make %(limit)d reports in 24 hours. Try again tomorrow.")
            % {"limit": REPORTS_A_DAY},
            code="too_many_reports",
        )
    file(player, category, subject.match, subject.message, reporter=reporter, comment=comment)
    cases.release(reporter, player)  # A moderator is now a party to it.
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
    facts: Mapping[str, str] | None = None,
) -> None:
    """Call it in a transaction. The same report sent twice is kept once.

    `facts` join its evidence. With them, it is for the caller to tell a repeat.
    """
    player = standing.lock(player)
    if player.deleted_at:
        raise Outdated(_("This account has been deleted."), code="account_deleted")
    case, opened = Case.objects.get_or_create(player=player, closed_at=None)
    if opened:
        staff.call_to_case(case, but=reporter)
    content = {
        "reporter": reporter,
        "category": category,
        "match": match,
        "message_id": message.pk if message else None,
        "comment": comment,
    }
    if facts or not case.reports.filter(**content).exists():
        quoted = evidence.gather(player, match, message, reporter)
        case.reports.create(**content, evidence={**quoted, **(facts or {})})
    case.severity = max(case.severity, SEVERITY.get(Category(category), 0))
    case.save(update_fields=["severity"])
