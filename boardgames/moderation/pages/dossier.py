"""Everything that a moderator is shown about one player."""

from boardgames.accounts.models import User
from boardgames.matches.reliability import reliability_of
from boardgames.moderation import evidence, fair_play, powers
from boardgames.moderation.models import Category, Report, Sanction
from boardgames.moderation.pages import wording
from boardgames.web.paging import Excerpt
from boardgames.web.refusals import Refusal

REPORTS_SHOWN = 50
LATEST_SHOWN = 15


def of(player: User, moderator: User) -> dict[str, object]:
    case = player.cases.open().select_related("claimed_by").first()
    about = Report.objects.filter(case__player=player).select_related("reporter", "match", "case")
    reports = Excerpt(about.reverse(), REPORTS_SHOWN)
    current = [report for report in reports if report.case == case]
    obstacle = _obstacle(player, moderator)
    held_by_another = case is not None and case.holder not in (None, moderator)
    suspected = any(report.category == Category.COMPUTER for report in reports)
    chats = {report: evidence.chat_of(report) for report in reports}
    quoted = [line.id for chat in chats.values() for line in chat if line.by_the_player]
    said = player.chat_messages
    seats = player.seats.filter(match__started_at__isnull=False).select_related("match")
    return {
        "player": player,
        "case": case,
        "reports": [(report, chats[report]) for report in reversed(current)],
        "past_reports": [(report, chats[report]) for report in reports if report.case != case],
        "all_reports": reports,
        "last_read": current[0].pk if current else 0,
        "obstacle": obstacle,
        "may_close": case and not obstacle and not held_by_another,
        "may_act": not (obstacle or held_by_another or player.is_superuser or player.deleted_at),
        "actions": [(kind, wording.ACTIONS[kind]) for kind in wording.ON_A_PLAYER],
        "sanctions": player.sanctions.select_related("moderator", "appeal", "match"),
        "hideable": set(said.filter(pk__in=quoted, hidden=False).values_list("pk", flat=True)),
        "said": Excerpt(said.exclude(text="").reverse(), LATEST_SHOWN),
        "seats": Excerpt(seats.order_by("-match"), LATEST_SHOWN),
        "reliability": reliability_of(player.pk),
        "comparisons": fair_play.compare(player) if suspected else None,
    }


def behind(sanction: Sanction) -> Excerpt:
    """The reports of the case that was open when the sanction was given."""
    then = sanction.created_at
    cases = sanction.player.cases.filter(opened_at__lte=then).exclude(closed_at__lt=then)
    reports = Report.objects.filter(case__in=cases).select_related("reporter", "match", "case")
    shown = Excerpt(reports, REPORTS_SHOWN)
    shown[:] = [(report, evidence.chat_of(report)) for report in shown]
    return shown


def _obstacle(player: User, moderator: User) -> str:
    try:
        powers.require_judge(moderator, player)
    except Refusal as refusal:
        return refusal.message
    return ""
