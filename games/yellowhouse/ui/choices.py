"""Each legal move in words, with its cost and where it would put a token."""

from django.utils.translation import ngettext

from games.presentation import Choice, once_a_language
from games.presentation import gettext as _
from games.yellowhouse.cards import Element, Give, Hand, Move, Pass
from games.yellowhouse.claims import priced
from games.yellowhouse.state import Play, Table
from games.yellowhouse.ui.wording import element_name


def choice(table: Table, hand: Hand, move: Move) -> Choice:
    if isinstance(move, Give):
        return _gift(move)
    if isinstance(move, Pass):
        return Choice(_("Pass"), button=_("Pass"), detail=_("Your opponent leads"))
    play = priced(table, hand, move)
    return _claim(play, play.cards == sum(hand))


@once_a_language
def _claim(play: Play, empties_hand: bool) -> Choice:
    params = {"element": element_name(play.element), "level": play.level, "count": play.discards}
    if play.level == play.start:
        label = _("Claim %(element)s at level %(level)s")
        button, detail = _("Claim %(element)s"), _("Play 1 card at level %(level)s")
    else:
        label = _strengthening(play)
        button = _("Use Support") if play.support else _("Strengthen")
        detail = _cost(play)
    if empties_hand:
        detail = _("Your last card: win the round")
    return Choice(
        label % params,
        picks=(play.element.word,),
        button=button % params,
        detail=detail % params,
        marks=(f"{level_spot(play.element, play.level)}:target", "next-claim:target"),
    )


def level_spot(element: Element, level: int) -> str:
    return f"{element.word}-{level}"


@once_a_language
def _gift(gift: Give) -> Choice:
    first, second = gift.cards
    params = {"first": element_name(first), "second": element_name(second)}
    if first == second:
        label, detail = _("Give two cards of %(first)s"), _("Its token goes up 2 levels")
    else:
        label, detail = _("Give %(first)s and %(second)s"), _("Each token goes up 1 level")
    return Choice(
        label % params,
        picks=(first.word, second.word),
        button=label % params,
        detail=detail,
        marks=tuple(
            f"{level_spot(card, 1 + gift.cards.count(card))}:target"
            for card in dict.fromkeys(gift.cards)
        ),
    )


def _strengthening(play: Play) -> str:
    if not play.discards:
        return _("Strengthen %(element)s to level %(level)s with Support, and claim it")
    if play.support:
        return ngettext(
            "Strengthen %(element)s to level %(level)s with Support and %(count)s discard, "
            "and claim it",
            "Strengthen %(element)s to level %(level)s with Support and %(count)s discards, "
            "and claim it",
            play.discards,
        )
    return ngettext(
        "Strengthen %(element)s to level %(level)s with %(count)s discard, and claim it",
        "Strengthen %(element)s to level %(level)s with %(count)s discards, and claim it",
        play.discards,
    )


def _cost(play: Play) -> str:
    if not play.discards:
        return _("No discard, %(element)s goes to %(level)s")
    return _("Discard %(count)s, %(element)s goes to %(level)s")
