import hashlib
from fractions import Fraction

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from boardgames.tournaments.models import Tournament, Verdict
from boardgames.tournaments.overview import Overview, Player, TableView
from boardgames.tournaments.pages import charts, desk, wording
from boardgames.web.refusals import Refusal

register = template.Library()


@register.simple_block_tag(takes_context=True)
def part(context: template.Context, content: SafeString, name: str, classes: str = "") -> str:
    """A part of a live page. One that has not changed stays, with whatever is being typed in it."""
    # The token is masked anew for each request.
    lasting = content.replace(str(context.get("csrf_token", "")), "")
    digest = hashlib.sha256(lasting.encode()).hexdigest()[:12]
    markup = '<div id="{}" class="part {}" data-part="{}" hx-swap-oob="true">{}</div>'
    return format_html(markup, name, classes, digest, SafeString(content.strip()))


@register.simple_tag(takes_context=True)
def posts_to(context: template.Context, action: str) -> str:
    """A form's attributes. Its answer shows the same round, and the same page of each list."""
    url = reverse(f"tournaments:{action}", args=[context["tournament"].code]) + context["query"]
    return format_html('method="post" action="{url}" hx-post="{url}"', url=url)


@register.filter
def points(value: Fraction | None) -> str:
    return "" if value is None else wording.points(value)


@register.filter
def terms(tournament: Tournament) -> str:
    return wording.terms(tournament)


register.filter(wording.names)
register.filter(wording.claim)
register.filter(wording.moment)
register.filter(charts.sums)
register.filter(desk.devices)


@register.filter
def clippable(player: Player) -> SafeString:
    return wording.clippable(player.name, is_bot=player.is_bot)


@register.filter
def verdict(table: TableView) -> str:
    return str(Verdict(table.verdict).label)


@register.filter
def seated(table: TableView) -> str:
    return " – ".join(str(seat.player) for seat in table.seats)


@register.filter
def game_in(table: TableView, tournament: Tournament) -> str:
    return tournament.game_of(table.round).title


@register.filter
def can_change_board(table: TableView) -> bool:
    """Someone with no device needs a real board, and a bot cannot use one."""
    return all(seat.player.user_id and not seat.player.is_bot for seat in table.seats)


@register.filter
def is_replay(table: TableView, event: Overview) -> bool:
    played = (one for one in event.rounds if one.number == table.round)
    return any(tied.number == table.number for one in played for tied in one.replayed)


@register.filter
def refused(sent: str, refusal: Refusal | None) -> str:
    """A field gets back what was typed in it, if that was refused."""
    return sent if refusal else ""


@register.filter
def cross_cell(cell: charts.Cell) -> str:
    """In Python, as a round robin has up to a thousand."""
    words: str = "…" if cell.playing else points(cell.points)
    if cell.bye or cell.against:
        against = pgettext("a round off", "Bye") if cell.bye else ", ".join(map(str, cell.against))
        words = format_html("{} <small>({})</small>", words, against)
    if cell.match and words:
        words = format_html(
            '<a href="{}">{}</a>', reverse("matches:match", args=[cell.match]), words
        )
    return format_html(
        '<td class="{}">{}</td>', "own" if cell.own else "won" if cell.points == 1 else "", words
    )
