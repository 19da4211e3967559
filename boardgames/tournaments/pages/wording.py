"""A tournament's terms, progress and points, in words."""

from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction

from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from boardgames.accounts.labels import labelled
from boardgames.tournaments.models import Status, Tournament
from boardgames.tournaments.overview import Overview, Player, TableView

_FRACTIONS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
}


def points(value: Fraction) -> str:
    whole, rest = divmod(value, 1)
    if rest in _FRACTIONS:
        return f"{whole or ''}{_FRACTIONS[rest]}"
    return formats.number_format(round(float(value), 2), 2) if rest else str(whole)


def names(players: Iterable[Player]) -> str:
    return ", ".join(map(str, players))


def clippable(name: str, *, is_bot: bool) -> SafeString:
    """A name that a style may cut short. Its label stays whole."""
    if not is_bot:
        return format_html("<bdi>{}</bdi>", name)
    label = labelled("", is_bot=True)
    return format_html('<bdi>{}</bdi><span class="bot-label">{}</span>', name, label)


def terms(tournament: Tournament) -> str:
    games = ", ".join(dict.fromkeys(game.title for game in tournament.games))
    form = _("League") if tournament.is_league else tournament.get_format_display()
    where = _("Real boards") if tournament.real_boards else tournament.pace.label
    parts = [games, form, where, _("Rated") if tournament.rated else _("Casual")]
    return " · ".join([*parts, tournament.get_bots_display()] if tournament.admits_bots else parts)


def options(tournament: Tournament) -> list[str]:
    """Those that are not the usual ones."""
    return [
        f"{game.title}: {game.wording.option_labels.get(option.name, option.name)} "
        f"{game.wording.option_value(option.name, value)}"
        for game in {game.slug: game for game in tournament.games}.values()
        for option in game.rules.options
        if (value := tournament.options.get(game.slug, {}).get(option.name, option.default))
        != option.default
    ]


def moment(at: datetime) -> str:
    """Just the time, for today."""
    local = timezone.localtime(at)
    return formats.date_format(
        local, "TIME_FORMAT" if local.date() == timezone.localdate() else "DATETIME_FORMAT"
    )


def progress(event: Overview) -> tuple[str, str]:
    """Where it stands, and what it waits for."""
    tournament = event.tournament
    if tournament.is_finished:
        return tournament.get_status_display(), ""
    if tournament.status == Status.OPEN:
        return tournament.get_status_display(), _start(event)
    left = sum(not table.verdict for one in event.rounds for table in one.tables)
    number = len(event.rounds) + (not left and len(event.rounds) < event.round_count)
    numbers = {"number": number, "count": event.round_count}
    stage = _("In play") if tournament.is_league else _("Round %(number)s of %(count)s") % numbers
    if not left:
        return stage, _start(event)
    words = ngettext("%(count)s table to finish", "%(count)s tables to finish", left)
    return stage, words % {"count": left}


def _start(event: Overview) -> str:
    at = event.tournament.next_round_at
    if at is None:
        return _("Starts when the organiser says")
    if at > timezone.now():
        return _("Starts: %(time)s") % {"time": moment(at)}
    return _("Starting…") if len(event.present) > 1 else _("Starts once two have entered")


def claim(table: TableView) -> str:
    """The result that one of its players has entered."""
    seats = sorted(table.seats, key=lambda seat: seat.claimed_place or 0)
    if len(seats) > 2:
        return ", ".join(f"{seat.claimed_place}. {seat.player}" for seat in seats)
    if seats[0].claimed_place == seats[1].claimed_place:
        return _("A tie")
    return _("%(name)s won") % {"name": seats[0].player}
