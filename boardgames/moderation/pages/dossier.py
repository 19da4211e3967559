"""Everything that a moderator is shown about one player."""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.db.models import QuerySet

from boardgames.accounts.models import User
from boardgames.audit import log
from boardgames.matches.models import Match, Seat
from boardgames.matches.reliability import reliability_of
from boardgames.moderation import evidence, fair_play, logged, powers
from boardgames.moderation.models import Category, Report, Sanction
from boardgames.moderation.pages import wording
from boardgames.web.paging import Excerpt
from boardgames.web.refusals import Refusal
from boardgames.web.transactions import action

REPORTS_SHOWN = 50
LATEST_SHOWN = 15


def of(player: User, moderator: User) -> dict[str, object]:
    """It holds no chat but what a report quotes. Reading that is logged."""
    case = player.cases.open().select_related("claimed_by").first()
    about = Report.objects.filter(case__player=player).select_related("reporter", "match", "case")
    reports = Excerpt(about.reverse(), REPORTS_SHOWN)
    current = [report for report in reports if report.case == case]
    suspected = any(report.category == Category.COMPUTER for report in reports)
    chats = {report: evidence.chat_of(report) for report in reports}
    if any(chats.values()):
        log_reading(moderator, player)
    quoted = {line.id for chat in chats.values() for line in chat if line.by_the_player}
    hidden = dict(player.chat_messages.filter(pk__in=quoted).values_list("pk", "hidden"))
    decisions = list(player.sanctions.select_related("moderator", "appeal", "match"))
    matches = Excerpt(matches_of(player), LATEST_SHOWN)
    analysed = fair_play.analysed(player)
    listed = [*matches, *analysed, *(report.match for report in reports if report.match)]
    return {
        **options(player, moderator, listed, current[0].pk if current else 0),
        "reports": [(report, chats[report]) for report in reversed(current)],
        "past_reports": [(report, chats[report]) for report in reports if report.case != case],
        "all_reports": reports,
        "bots": player.bots.order_by("pk"),
        "actions": [(kind, wording.ACTIONS[kind]) for kind in wording.ON_A_PLAYER],
        "sanctions": [one for one in decisions if one.counts_against],
        "annulments": [one for one in decisions if not one.counts_against],
        "on_record": sum(one.counts_against and not one.undone_at for one in decisions),
        "readable": quoted,
        "hideable": {key for key in hidden if not hidden[key]},
        "hidden": {key for key in hidden if hidden[key]},
        "matches": rows_of(player, matches),
        "more_matches": matches.left_out,
        "reliability": reliability_of(player.pk),
        "comparisons": fair_play.compare(player) if suspected else None,
        "analysed": rows_of(player, analysed),
        "all_analysed": analysed,
    }


def options(
    player: User, moderator: User, matches: Iterable[Match], last_read: int
) -> dict[str, object]:
    """What the moderator may do now: to the player, and to those matches."""
    case = player.cases.open().select_related("claimed_by").first()
    obstacle = _obstacle(player, moderator)
    may_decide = not obstacle and (case is None or case.holder in (None, moderator))
    theirs = player.seats.filter(match__in=matches).exclude(match__seats__user=moderator)
    newest = player.sanctions.values_list("pk", flat=True).first() or 0
    return {
        "player": player,
        "case": case,
        "last_read": last_read,
        "shown": urlencode({"read": last_read, "seen": newest}),
        "obstacle": obstacle,
        "may_close": case and may_decide,
        "may_annul": may_decide,
        "may_act": may_decide and not (player.is_superuser or player.deleted_at),
        "actionable": set(theirs.values_list("match", flat=True)),
    }


def matches_of(player: User) -> QuerySet[Match]:
    started = Match.objects.filter(seats__user=player, started_at__isnull=False)
    return started.with_players().order_by("-started_at", "-pk")


def rows_of(player: User, matches: Iterable[Match]) -> list[tuple[Match, Seat | None, list[str]]]:
    """Each match, with the player's seat and their opponents' names."""
    return [
        (match, match.seat_of(player), [str(s) for s in match.seated if s.user_id != player.pk])
        for match in matches
    ]


def behind(sanction: Sanction) -> Excerpt:
    """The reports of the case that was open when the sanction was given."""
    reports = Report.objects.filter(case__in=sanction.cases())
    shown = Excerpt(reports.select_related("reporter", "match", "case"), REPORTS_SHOWN)
    shown[:] = [(report, evidence.chat_of(report)) for report in shown]
    return shown


@action
def log_reading(moderator: User, player: User) -> None:
    log.record(moderator, logged.CHAT_READ, player)


def _obstacle(player: User, moderator: User) -> str:
    try:
        powers.require_judge(moderator, player)
    except Refusal as refusal:
        return refusal.message
    return ""
