"""The Tea Time coach's notes as sentences."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import ngettext

from games.coaches import Reasons
from games.contract import Note
from games.presentation import gettext_lazy as _
from games.reason_wording import Forms, addressed, listed
from games.teatime.cards import points
from games.teatime.ui.wording import TeaTimeWording, card_names

_EFFECTS = {
    # Translators: These seven end a sentence such as "You take Hatter and Queen (a1-a2): …".
    "grows": _("the %(character)s set grows to %(held)s, and scores %(now)d instead of %(was)d"),
    "first": _("holding no %(character)s scored %(was)d, and a set of %(held)s scores %(now)d"),
    "collides": _(
        "%(character)s cards collide, so that set shrinks to %(held)s, and scores %(now)d instead "
        "of %(was)d"
    ),
    "clears": _(
        "the whole %(character)s set collides, and holding none scores %(now)d instead of %(was)d"
    ),
    "flips": _(
        "the whole %(character)s set collides, which leaves %(held)s of the other side, scoring "
        "%(now)d instead of %(was)d"
    ),
    "starts": _(
        "that starts a %(character)s set of %(held)s, with %(to_come)d more still to be dealt"
    ),
    "alice": _("Alice adds 4 points, and wins a tie"),
}

_TAKES: dict[str, Forms] = {
    "now": (
        _("You take %(cards)s: %(effect)s."),
        _("%(name)s takes %(cards)s: %(effect)s."),
    ),
    "next": (
        _("It lets you take %(cards)s (%(line)s): %(effect)s."),
        _("It lets %(name)s take %(cards)s (%(line)s): %(effect)s."),
    ),
    "later": (
        _("Later in the line, you take %(cards)s (%(line)s): %(effect)s."),
        _("Later in the line, %(name)s takes %(cards)s (%(line)s): %(effect)s."),
    ),
    "cornered": (
        _("In the line, you find nothing better than %(cards)s (%(line)s): %(effect)s."),
        _("In the line, %(name)s finds nothing better than %(cards)s (%(line)s): %(effect)s."),
    ),
    "forced": (
        _("You are left to take the last card, %(cards)s (%(line)s): %(effect)s."),
        _("%(name)s is left to take the last card, %(cards)s (%(line)s): %(effect)s."),
    ),
    "again": (_("In the same take, %(effect)s."),),
}

_SENTENCES: dict[str, Forms] = {
    "missed": (_("It gains %(got)s, where the better take gains %(offered)s."),),
    "cheapest": (_("Every take costs points here, and none costs less than this one’s %(gain)s."),),
    "richest": (_("It gains %(gain)s at once, and no take gains more."),),
    "denies": (
        _("It keeps you from taking %(cards)s (%(line)s) for %(gain)s."),
        _("It keeps %(name)s from taking %(cards)s (%(line)s) for %(gain)s."),
    ),
    "snatches": (
        _("It takes away the %(cards)s that would add to your set of %(count)d."),
        _("It takes the %(cards)s away from %(name)s, who has a set of %(count)d."),
    ),
    "avoids": (
        _("In this line you avoid the %(cards)s, which collides with your set of %(count)d."),
        _("In this line %(name)s avoids the %(cards)s, which collides with a set of %(count)d."),
    ),
    "wins": (
        _("With best play you win, by %(high)d to %(low)d."),
        _("With best play %(name)s wins, by %(high)d to %(low)d."),
    ),
    "wins-tie": (
        _("With best play both score %(high)d, and you win by holding Alice."),
        _("With best play both score %(high)d, and %(name)s wins by holding Alice."),
    ),
    "ahead": (
        _("In a likely line you are %(margin)s ahead %(ending)s."),
        _("In a likely line %(name)s is %(margin)s ahead %(ending)s."),
    ),
    "behind": (
        _("In a likely line you are %(margin)s off the lead %(ending)s."),
        _("In a likely line %(name)s is %(margin)s off the lead %(ending)s."),
    ),
    "level": (
        _("In a likely line you share the lead %(ending)s."),
        _("In a likely line %(name)s shares the lead %(ending)s."),
    ),
}

_ENDINGS = (
    # Translators: These two end a sentence such as "In a likely line you are 3 points ahead …".
    _("after this round, not counting Alice"),
    _("at the end of the match"),
)
_POINT_KEYS = {"got", "offered", "gain", "margin"}


class TeaTimeReasons(Reasons):
    def say(self, note: Note, names: Sequence[str], viewer: int | None) -> str:
        params, score = note.params, TeaTimeWording().score
        words = {key: score(int(params[key])) for key in params.keys() & _POINT_KEYS}
        if "cards" in params:
            words["cards"] = _cards(str(params["cards"]))
        if "last" in params:
            words["ending"] = str(_ENDINGS[int(params["last"])])
        if note.code in _EFFECTS:
            words["effect"] = _effect(note)
            return addressed(_TAKES[str(params["when"])], note, names, viewer, **words)
        return addressed(_SENTENCES[note.code], note, names, viewer, **words)


def _cards(letters: str) -> str:
    """A repeated card comes last, so that its count is not read as the others' too."""
    names = card_names()
    return listed(
        [
            names[card] if count == 1 else f"{count} \N{MULTIPLICATION SIGN} {names[card]}"
            for card, count in sorted(Counter(letters).items(), key=lambda pair: pair[1])
        ]
    )


def _effect(note: Note) -> str:
    had, has = int(note.params["had"]), int(note.params["has"])
    return _EFFECTS[note.code] % {
        **note.params,
        "character": card_names()[str(note.params["character"])],
        "held": ngettext("%(count)d card", "%(count)d cards", has) % {"count": has},
        "was": points(had),
        "now": points(has),
    }
