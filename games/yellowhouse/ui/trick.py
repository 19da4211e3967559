"""The cards that lie between the players (gifts, or a trick), and the last move in words."""

from msgspec import Struct

from games.contract import Note
from games.presentation import Names
from games.presentation import gettext as _
from games.yellowhouse.cards import GIFT_SIZE, SEATS, other
from games.yellowhouse.state import Play, View
from games.yellowhouse.ui.speech import WORDING, play_in_words

NAME_IN_CAPTION = 14


class Laid(Struct, frozen=True):
    face: str
    """An element's word, or "back"."""
    owner: str
    level: str = ""
    discards: str = ""
    support: bool = False
    origin: str = ""
    """The spot that it has just come from."""


def laid_claim(play: Play, names: Names, origin: str = "") -> Laid:
    discards = str(play.discards or "")
    return Laid(
        play.element.word, names[play.seat], str(play.level), discards, play.support, origin
    )


def street(view: View, names: Names) -> tuple[str, list[Laid]]:
    """A heading, and the cards under it. A finished trick stays until the next is led."""
    table = view.table
    if not table.trick and not table.tricks:
        return _("Gifts"), _gifts(view, names)
    fresh = table.fresh_play
    cards = [
        laid_claim(play, names, _origin(view, play) if play is fresh else "")
        for play in table.trick or table.tricks[-1]
    ]
    return _("This trick") if table.trick and table.in_round else _("Last trick"), cards


def last_move(view: View, names: Names) -> str:
    table = view.table
    short = [_shortened(name) for name in names]
    if table.trick and not table.in_round:
        won: dict[str, int | str] = {"round": table.round, "element": table.trick[-1].element.word}
        return WORDING.note(Note("round-won", table.turn, won), short)
    if table.trick:
        return play_in_words(table.trick[-1], short[table.trick[-1].seat])
    if table.fresh_play:
        return WORDING.note(Note("trick-full", table.turn), short)
    if table.tricks:
        return WORDING.note(Note("passed", other(table.turn), {"leader": table.turn}), short)
    if table.led:
        return _("%(name)s leads.") % {"name": short[table.turn]}
    if all(view.has_given):
        return _("The gifts have changed hands. %(name)s leads.") % {"name": short[table.turn]}
    if any(view.has_given):
        return WORDING.note(Note("gift-chosen", view.has_given.index(True)), short)
    if table.in_round:
        return WORDING.note(Note("dealt", table.turn, {"round": table.round}), short)
    return ""


def _gifts(view: View, names: Names) -> list[Laid]:
    cards = []
    for seat in SEATS:
        if gift := view.gifts[seat]:
            faces = [card.word for card in gift.cards]
        else:
            faces = ["back"] * GIFT_SIZE * view.has_given[seat]
        cards += [Laid(face, names[seat], origin=f"hand-{seat}") for face in faces]
    return cards


def _origin(view: View, play: Play) -> str:
    mine = play.seat == view.viewer
    return play.element.word if mine else f"hand-{play.seat}"


def _shortened(name: str) -> str:
    return name if len(name) <= NAME_IN_CAPTION else f"{name[: NAME_IN_CAPTION - 1]}…"
