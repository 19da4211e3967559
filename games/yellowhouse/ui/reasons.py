"""The coach's notes on The Yellow House as sentences."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext, ngettext

from games.coaches import Reasons
from games.contract import Note
from games.presentation import gettext_lazy as _
from games.reason_wording import Forms, addressed, listed
from games.yellowhouse.notation import BY_LETTER, BY_WORD
from games.yellowhouse.ui.wording import element_name

_CARD_COUNT_KEYS = {"count", "shed", "left"}

_SENTENCES: dict[str, Forms] = {
    "goes-out": (
        _("It plays your last card, and wins the round."),
        _("It plays the last card of %(name)s, who wins the round."),
    ),
    "fourth-claim": (
        _("It is the trick’s fourth claim, which nobody can answer, so you lead next."),
        _("It is the trick’s fourth claim, which nobody can answer, so %(name)s leads next."),
    ),
    "unanswerable": (
        _(
            "No hand that is still possible can answer %(element)s at level %(level)d, so you lead "
            "next."
        ),
        _(
            "No hand that is still possible can answer %(element)s at level %(level)d, so %(name)s "
            "leads next."
        ),
    ),
    "seldom-answered": (
        _("Only about %(percent)d%% of the time can you answer %(element)s at level %(level)d."),
        _(
            "Only about %(percent)d%% of the time can %(name)s answer %(element)s at level "
            "%(level)d."
        ),
    ),
    "often-answered": (
        _("About %(percent)d%% of the time, you hold an answer to %(element)s at level %(level)d."),
        _(
            "About %(percent)d%% of the time, %(name)s holds an answer to %(element)s at level "
            "%(level)d."
        ),
    ),
    "always-answered": (
        _(
            "Counting cards shows that you are sure to have an answer to %(element)s at level "
            "%(level)d."
        ),
        _(
            "Counting cards shows that %(name)s is sure to have an answer to %(element)s at level "
            "%(level)d."
        ),
    ),
    "lifts-own": (
        _(
            "It lifts %(element)s to level %(level)d, with nothing above it, and you still hold "
            "%(count)s of it."
        ),
        _(
            "It lifts %(element)s to level %(level)d, with nothing above it, and %(name)s still "
            "holds %(count)s of it."
        ),
    ),
    "lifts-theirs": (
        _(
            "It lifts %(element)s to level %(level)d and keeps none, while you hold at least "
            "%(count)s of it."
        ),
        _(
            "It lifts %(element)s to level %(level)d and keeps none, while %(name)s holds at least "
            "%(count)s of it."
        ),
    ),
    "support-saves": (
        _("Support pays one step, so you keep a card of %(element)s at level %(level)d."),
        _("Support pays one step, so %(name)s keeps a card of %(element)s at level %(level)d."),
    ),
    "support-strands": (
        _("Using Support leaves you a card of %(element)s that could have been discarded."),
        _("Using Support leaves %(name)s a card of %(element)s that could have been discarded."),
    ),
    "last-support": (
        _("It uses the last Support that you can have this round."),
        _("It uses the last Support that %(name)s can have this round."),
    ),
    "saves-support": (_("Every answer would cost Support, which passing saves."),),
    "leads-low": (
        _(
            "A low card is hard to play as an answer, so the lead is the time to shed %(element)s, "
            "at level %(level)d."
        ),
    ),
    "clears": (
        _("It gets rid of your last %(element)s, so you cannot be left with it."),
        _("It gets rid of the last %(element)s, so %(name)s cannot be left with it."),
    ),
    "sheds": (
        _("It sheds %(shed)s at once, and leaves you with %(left)s."),
        _("It sheds %(shed)s at once, and leaves %(name)s with %(left)s."),
    ),
    "keeps-high": (_("It saves %(element)s, at level %(level)d, to win a later trick."),),
    "keeps-low": (
        _(
            "It leaves you with %(count)s of %(element)s, down at level %(level)d, where it is "
            "hard to play without the lead."
        ),
        _(
            "It leaves %(name)s with %(count)s of %(element)s, down at level %(level)d, where it "
            "is hard to play without the lead."
        ),
    ),
    "spends-high": (
        _(
            "It spends a card of %(element)s, your highest element, which at level %(level)d could "
            "win a later trick."
        ),
        _(
            "It spends a card of %(element)s, the highest element that %(name)s holds, which at "
            "level %(level)d could win a later trick."
        ),
    ),
    "gives-lead": (
        _("Passing gives the lead to you, with %(count)s in hand."),
        _("Passing gives the lead to %(name)s, who holds %(count)s."),
    ),
    "no-answer": (
        _("You have nothing that can beat level %(level)d."),
        _("%(name)s has nothing that can beat level %(level)d."),
    ),
    "holds-back": (
        _(
            "Passing gives up this trick, but saves %(count)s of %(element)s, at level %(level)d, "
            "for a later one."
        ),
    ),
    "gift-lifts-own": (
        _("Giving %(element)s lifts its token, which helps the %(count)s of it that you keep."),
        _(
            "Giving %(element)s lifts its token, which helps the %(count)s of it that %(name)s "
            "keeps."
        ),
    ),
    "gift-clears": (
        _("It gives away all your %(element)s, which leaves one element fewer to get rid of."),
        _(
            "It gives away all the %(element)s that %(name)s was dealt, which leaves one element "
            "fewer to get rid of."
        ),
    ),
    "gift-leaves-low": (
        _("It does nothing to lift %(element)s, of which you hold %(count)s."),
        _("It does nothing to lift %(element)s, of which %(name)s holds %(count)s."),
    ),
    "gives-last-lead": (
        _("Passing gives the lead to you, and you have only one card left to play."),
        _("Passing gives the lead to %(name)s, who has only one card left to play."),
    ),
    "must-fight": (
        _(
            "You have one card left and would go out by leading it, so this trick must be fought "
            "for."
        ),
        _(
            "%(name)s has one card left and would go out by leading it, so this trick must be "
            "fought for."
        ),
    ),
    "plain-answer": (
        _(
            "It sheds a card of %(element)s, which at level %(level)d answers without being "
            "strengthened."
        ),
    ),
    "leads-long": (
        _("It uses the lead to shorten your longest element: %(count)s of %(element)s."),
        _(
            "It uses the lead to shorten the longest element that %(name)s holds: %(count)s of "
            "%(element)s."
        ),
    ),
    "gift-keeps-one": (
        _("Giving %(element)s lifts its token, though you keep only one card of it."),
        _("Giving %(element)s lifts its token, though %(name)s keeps only one card of it."),
    ),
    "gift-keeps-none": (
        _("Giving %(element)s lifts its token, though you keep none of it."),
        _("Giving %(element)s lifts its token, though %(name)s keeps none of it."),
    ),
    "risked": (
        _("As the cards lay it still won, but it loses if you hold %(cards)s."),
        _("As the cards lay it still won, but it loses if %(name)s holds %(cards)s."),
    ),
    "answers": (
        _("You answer with %(element)s at level %(level)d, and shed %(shed)s."),
        _("%(name)s answers with %(element)s at level %(level)d, and sheds %(shed)s."),
    ),
    "answers-and-leads": (
        _(
            "You answer with %(element)s at level %(level)d, shed %(shed)s, and go on to win the "
            "next lead."
        ),
        _(
            "%(name)s answers with %(element)s at level %(level)d, sheds %(shed)s, and goes on to "
            "win the next lead."
        ),
    ),
    "answers-out": (
        _("You answer with %(element)s at level %(level)d, and are out of cards."),
        _("%(name)s answers with %(element)s at level %(level)d, and is out of cards."),
    ),
    "next-lead": (
        _("In a likely line, you win the next lead."),
        _("In a likely line, %(name)s wins the next lead."),
    ),
    "left-at-once": (
        _("You are left with %(cards)s."),
        _("%(name)s is left with %(cards)s."),
    ),
    "takes-trick": (
        _("In the best line you win this trick, and so the next lead."),
        _("In the best line %(name)s wins this trick, and so the next lead."),
    ),
    "left-with": (
        _("With both hands open, best play leaves you stuck with %(cards)s."),
        _("With both hands open, best play leaves %(name)s stuck with %(cards)s."),
    ),
    "unlucky": (
        _("As the cards lay, best play would still have left you with %(cards)s."),
        _("As the cards lay, best play would still have left %(name)s with %(cards)s."),
    ),
    "lucky": (
        _("As the cards lay, you could still win the round."),
        _("As the cards lay, %(name)s could still win the round."),
    ),
    "finish": (
        _("With both hands open, you then go out first, by playing %(order)s."),
        _("With both hands open, %(name)s then goes out first, by playing %(order)s."),
    ),
    "out-first": (
        _("With both hands open, you go out first, and keep %(element)s for last."),
        _("With both hands open, %(name)s goes out first, and keeps %(element)s for last."),
    ),
    "unknowable": (
        _("On what you could see, though, it was not clearly better: this is hindsight."),
        _("On what %(name)s could see, though, it was not clearly better: this is hindsight."),
    ),
    "chances": (
        _(
            "On what you could see, it wins the round about %(percent)d%% of the time, against "
            "%(other)d%% for the move played."
        ),
        _(
            "On what %(name)s could see, it wins the round about %(percent)d%% of the time, "
            "against %(other)d%% for the move played."
        ),
    ),
    "chance": (
        _("On what you can see, it wins the round about %(percent)d%% of the time."),
        _("On what %(name)s can see, it wins the round about %(percent)d%% of the time."),
    ),
    "whatever-hand": (
        _("Whatever you hold, this move leaves a way to win, and the move played leaves none."),
        _(
            "Whatever %(name)s holds, this move leaves a way to win, and the move played leaves "
            "none."
        ),
    ),
    "every-hand-against": (
        _(
            "Whatever you hold, it leaves a way to win. The move played does so about %(other)d%% "
            "of the time."
        ),
        _(
            "Whatever %(name)s holds, it leaves a way to win. The move played does so about "
            "%(other)d%% of the time."
        ),
    ),
    "every-hand": (
        _("Whatever you hold, it leaves a way to win the round."),
        _("Whatever %(name)s holds, it leaves a way to win the round."),
    ),
    "counted": (
        _("Counting cards shows that you hold exactly %(cards)s, and this move beats that hand."),
        _(
            "Counting cards shows that %(name)s holds exactly %(cards)s, and this move beats that "
            "hand."
        ),
    ),
    "no-hand": (_("Against best play it still loses, whatever the hidden cards are."),),
}


class YellowHouseReasons(Reasons):
    def say(self, note: Note, names: Sequence[str], viewer: int | None) -> str:
        params = note.params
        words = {key: _cards(int(params[key])) for key in params.keys() & _CARD_COUNT_KEYS}
        if "element" in params:
            words["element"] = element_name(BY_WORD[str(params["element"])])
        if "cards" in params:
            words["cards"] = _hand(str(params["cards"]))
        if "order" in params:
            words["order"] = gettext(", then ").join(_elements(str(params["order"])))
        return addressed(_SENTENCES[note.code], note, names, viewer, **words)


def _elements(letters: str) -> list[str]:
    return [element_name(BY_LETTER[letter]) for letter in letters.lower()]


def _cards(count: int) -> str:
    return ngettext("%(count)d card", "%(count)d cards", count) % {"count": count}


def _hand(letters: str) -> str:
    held = Counter(_elements(letters))
    if len(held) > 1:
        return listed([f"{count} {element}" for element, count in held.items()])
    [(element, count)] = held.items()
    return gettext("%(cards)s of %(element)s") % {"cards": _cards(count), "element": element}
