"""What an owner can do for each of their bots, on a tournament's page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from boardgames.accounts.models import User
from boardgames.matches import presence
from boardgames.matches.models import Visitor
from boardgames.tournaments import entering
from boardgames.tournaments.models import Format, State
from boardgames.tournaments.overview import Overview, Player, TableView
from boardgames.tournaments.pages import advice
from boardgames.web.refusals import Refusal


@dataclass(frozen=True)
class OwnBot:
    bot: User
    text: str
    """Where it stands, or why it cannot enter."""
    join: str = ""
    """The label of the button that enters it."""
    leave: str = ""
    table: TableView | None = None
    """One at which it is playing."""


def of(event: Overview, visitor: Visitor) -> list[OwnBot]:
    if not (event.tournament.admits_bots and visitor.pk) or event.tournament.is_finished:
        return []
    bots = User.objects.filter(owner=visitor.pk, deleted_at=None).order_by("folded_name")
    return [_row(event, bot, event.player_of(bot.pk)) for bot in bots]


def _row(event: Overview, bot: User, player: Player | None) -> OwnBot:
    if player and event.tournament.format == Format.KNOCKOUT and advice.is_out(event, player):
        return OwnBot(bot, _("It is out."))
    if player and player.state == State.PRESENT:
        table = next((t for t in event.tables_of(player) if t.match and not t.verdict), None)
        text = _("It is playing.") if table else _("It is in. Keep it connected.")
        if table and presence.is_offline_bot(bot):
            text = _("Its match has started, and it is offline. Connect it.")
        return OwnBot(bot, text, leave=_("Withdraw"), table=table)
    try:
        entering.require_entry(event.tournament, bot)
    except Refusal as refusal:
        return OwnBot(
            bot, _("It cannot play now.") if refusal.code == "barred" else refusal.message
        )
    if player and player.state == State.ABSENT:
        if player.was_offline:
            text = _("It was offline for its match. It comes back when it connects.")
        else:
            text = _("It missed its match, and sits out until you bring it back.")
        return OwnBot(bot, text, _("Bring it back"), _("Withdraw"))
    if player and player.seed:
        return OwnBot(bot, _("It sits out, and keeps its points."), _("Bring it back"))
    if advice.is_last_round(event):
        return OwnBot(bot, _("The last round has started."))
    if player and player.state == State.INVITED:
        return OwnBot(bot, _("It is invited."), _("Enter it"), _("Decline"))
    return OwnBot(bot, _("It has not entered."), _("Enter it"))
