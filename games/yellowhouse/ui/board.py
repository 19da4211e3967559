"""A view of The Yellow House, made ready for its template."""

from collections.abc import Mapping, Sequence

from django.utils.translation import ngettext
from msgspec import Struct
from msgspec.structs import replace

from games.presentation import Board, Choice, Names, once_a_language
from games.presentation import gettext as _
from games.yellowhouse.cards import SEATS, SUPPORT_POOL, Element, Move, other
from games.yellowhouse.state import RoundEnd, View
from games.yellowhouse.ui.choices import choice
from games.yellowhouse.ui.clues import clues
from games.yellowhouse.ui.holdings import plate, suits, verdict
from games.yellowhouse.ui.speech import read_out
from games.yellowhouse.ui.track import lanes, level_to_beat, sign
from games.yellowhouse.ui.trick import Laid, laid_claim, last_move, street
from games.yellowhouse.ui.wording import element_name


class Recap(Struct, frozen=True):
    number: int
    title: str
    story: str
    onward: str
    laid: tuple[Laid, ...]
    open: bool


class YellowHouseBoard(Board[View, Move]):
    picking = "unordered"

    def picture(self, view: View) -> Mapping[str, object]:
        return {"tokens": [(one.word, view.table.levels[one]) for one in Element]}

    def clues(self, view: View) -> Mapping[str, object] | None:
        return clues(view)

    def context(self, view: View, names: Names) -> Mapping[str, object]:
        table = view.table
        near, support = view.viewer or 0, table.support_left
        heading, laid = street(view, names)
        context: dict[str, object] = {
            "round": _("Round %(round)s") % {"round": max(table.round, 1)},
            "dealt": not any(view.has_given),
            "plates": [plate(view, seat, names) for seat in (other(near), near)],
            "sign": sign(view),
            "to_beat": str(level_to_beat(view) or ""),
            "lanes": lanes(view),
            "heading": heading,
            "laid": laid,
            "explain_gifts": not laid,
            "finished": bool(table.tricks) and not table.trick,
            "next_slot": str(len(table.trick) + 1) if table.in_round and not view.giving else "",
            "last_move": last_move(view, names),
            "pool": range(support),
            "pool_gone": range(SUPPORT_POOL - support),
            "pool_label": _("Support left in the pool: %(count)s.") % {"count": support},
            "suits": suits(view),
            "tally": None,
            "recap": None,
        }
        if table.winners:
            context["tally"] = [_tally(view, seat, names, seat in table.winners) for seat in SEATS]
        elif table.previous and table.in_round:
            seen = any(view.has_given) if view.viewer is None else view.has_given[view.viewer]
            context["recap"] = _recap(table.previous, tuple(names), not seen)
        return context

    def final_context(
        self, view: View, names: Names, winners: Sequence[int]
    ) -> Mapping[str, object]:
        table, near = view.table, view.viewer or 0
        context = {
            **self.context(view, names),
            "plates": [
                replace(plate(view, seat, names), to_move=False) for seat in (other(near), near)
            ],
            "sign": _("Levels"),
            "to_beat": "",
            "next_slot": "",
            "explain_gifts": False,
            "suits": [replace(suit, why="") for suit in suits(view)],
            "recap": None,
        }
        if not table.trick:
            context["last_move"] = ""  # It would say who is to lead, or to give.
        if table.winners:
            context["tally"] = [_tally(view, seat, names, seat in winners) for seat in SEATS]
        return context

    def choices(self, view: View, moves: Sequence[Move]) -> Sequence[Choice]:
        hand = None if view.viewer is None else view.hands[view.viewer]
        return [choice(view.table, hand, move) for move in moves] if hand else []

    def prompt(self, view: View) -> str:
        if view.giving:
            return _("Choose two cards to give away.")
        if not view.table.trick:
            return _("You lead: claim any element.")
        last = view.table.trick[-1]
        params = {"element": element_name(last.element), "level": last.level}
        return _("Beat %(element)s at level %(level)s, or pass.") % params

    def read_out(self, view: View, names: Names) -> str:
        return read_out(view, names)


@once_a_language
def _recap(end: RoundEnd, names: tuple[str, ...], is_open: bool) -> Recap:
    last = end.trick[-1]
    params = {
        "name": names[last.seat],
        "loser": names[other(last.seat)],
        "round": end.round,
        "element": element_name(last.element),
        "count": end.cards_left,
    }
    story = ngettext(
        "Their last card was %(element)s, and they score it. %(loser)s had %(count)s card left.",
        "Their last card was %(element)s, and they score it. %(loser)s had %(count)s cards left.",
        end.cards_left,
    )
    return Recap(
        number=end.round,
        title=_("%(name)s wins round %(round)s") % params,
        story=story % params,
        onward=_("On to round %(round)s") % {"round": end.round + 1},
        laid=tuple(laid_claim(play, names) for play in end.trick),
        open=is_open,
    )


def _tally(view: View, seat: int, names: Names, won: bool) -> Mapping[str, object]:
    scored = view.table.scored[seat]
    return {
        "name": names[seat],
        "won": won,
        "cards": [(card.word, element_name(card)) for card in scored],
        "verdict": verdict(scored, won),
    }
