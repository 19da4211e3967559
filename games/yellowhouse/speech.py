"""The position in words, for those who do not see the board."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.contract import Note
from games.presentation import Names
from games.yellowhouse.cards import SEATS, Element, Hand, counted
from games.yellowhouse.notes import gift_note, play_note
from games.yellowhouse.state import View
from games.yellowhouse.wording import YellowHouseWording, element_names

WORDING = YellowHouseWording()


def read_out(view: View, names: Names) -> str:
    table, elements = view.table, element_names()
    sentences = [
        _("Round %(round)s.") % {"round": table.round},
        _("Levels: %(levels)s.") % {"levels": _listed(table.levels, elements)},
        *(WORDING.note(play_note(play), names) for play in table.trick),
        _("Support left in the pool: %(count)s.") % {"count": table.support_left},
    ]
    for seat in SEATS:
        sentences.extend(seat_sentences(view, seat, names, elements))
    return " ".join(sentences)


def seat_sentences(view: View, seat: int, names: Names, elements: Names) -> Iterator[str]:
    table, name = view.table, names[seat]
    size = table.hand_size(seat)
    if size and (hand := view.hands[seat]):
        yield _("%(name)s holds: %(cards)s.") % {"name": name, "cards": _listed(hand, elements)}
    else:
        holds = ngettext("%(name)s holds %(count)s card.", "%(name)s holds %(count)s cards.", size)
        yield holds % {"name": name, "count": size}
    if gift := view.gifts[seat]:
        yield WORDING.note(gift_note(seat, gift), names)
    elif view.has_given[seat]:
        yield WORDING.note(Note("gift-chosen", seat), names)
    if any(played := table.played(seat)):
        cards = _listed(played, elements)
        yield _("%(name)s has played: %(cards)s.") % {"name": name, "cards": cards}
    if used := table.support_used(seat):
        yield _("%(name)s has used %(count)s of 3 Support cards.") % {"name": name, "count": used}
    if scored := table.scored[seat]:
        cards = _listed(counted(scored), elements)
        yield _("%(name)s has scored: %(cards)s.") % {"name": name, "cards": cards}


def _listed(counts: Hand, elements: Names) -> str:
    return ", ".join(f"{elements[card]} {counts[card]}" for card in Element if counts[card])
