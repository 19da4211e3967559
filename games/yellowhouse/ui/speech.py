"""The position in words, for those who do not see the board."""

from django.utils.translation import ngettext

from games.contract import Note
from games.presentation import Names, once_a_language
from games.presentation import gettext as _
from games.yellowhouse.cards import SEATS, Element, Give, Hand, counted
from games.yellowhouse.notes import gift_note, play_note
from games.yellowhouse.state import Play, View
from games.yellowhouse.ui.wording import YellowHouseWording, element_names

WORDING = YellowHouseWording()


def read_out(view: View, names: Names) -> str:
    table = view.table
    sentences = [
        _("Round %(round)s.") % {"round": table.round},
        _("Levels: %(levels)s.") % {"levels": _listed(table.levels)},
        *(play_in_words(play, names[play.seat]) for play in table.trick),
        _("Support left in the pool: %(count)s.") % {"count": table.support_left},
        *(seat_in_words(view, seat, names) for seat in SEATS),
    ]
    return " ".join(sentences)


@once_a_language
def play_in_words(play: Play, name: str) -> str:
    return WORDING.note(play_note(play), [name] * len(SEATS))


def seat_in_words(view: View, seat: int, names: Names) -> str:
    table = view.table
    return _seat_in_words(
        names[seat],
        table.hand_size(seat),
        view.hands[seat],
        view.gifts[seat] or view.has_given[seat],
        table.played(seat),
        table.support_used(seat),
        table.scored[seat],
    )


@once_a_language
def _seat_in_words(
    name: str,
    size: int,
    hand: Hand | None,
    gift: Give | bool,
    played: Hand,
    support_used: int,
    scored: tuple[Element, ...],
) -> str:
    """`gift` is True where one was chosen but is still hidden."""
    if size and hand:
        sentences = [_("%(name)s holds: %(cards)s.") % {"name": name, "cards": _listed(hand)}]
    else:
        holds = ngettext("%(name)s holds %(count)s card.", "%(name)s holds %(count)s cards.", size)
        sentences = [holds % {"name": name, "count": size}]
    if gift:
        note = Note("gift-chosen", 0) if gift is True else gift_note(0, gift)
        sentences.append(WORDING.note(note, [name]))
    if any(played):
        sentence = _("%(name)s has played: %(cards)s.")
        sentences.append(sentence % {"name": name, "cards": _listed(played)})
    if support_used:
        sentence = _("%(name)s has used %(count)s of 3 Support cards.")
        sentences.append(sentence % {"name": name, "count": support_used})
    if scored:
        sentence = _("%(name)s has scored: %(cards)s.")
        sentences.append(sentence % {"name": name, "cards": _listed(counted(scored))})
    return " ".join(sentences)


@once_a_language
def _listed(counts: Hand) -> str:
    elements = element_names()
    return ", ".join(f"{elements[card]} {counts[card]}" for card in Element if counts[card])
