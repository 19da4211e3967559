"""Which matches a visitor may find in a list, and the filters that narrow it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Exists, OuterRef, QuerySet, Value
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from boardgames.accounts.forms import AS_TYPED
from boardgames.accounts.models import User
from boardgames.history.models import ANYONE, BOTS, Entry
from boardgames.history.paging import Bookmark
from boardgames.matches.company import with_a_person
from boardgames.matches.models import EVEN_BOT, Match, Seat, Status, Visitor
from boardgames.matches.outcome import Ending, Result
from boardgames.matches.pace import Speed
from games.registry import all_games

EARLIEST, LATEST = date(2000, 1, 1), date(2999, 12, 31)
ANY_BOT = "bot"
_BOT_NAME = re.compile(r"bot-(?:([0-9])[a-z]?|even|[a-z])", re.IGNORECASE)
_ANNULLED = "annulled"


@dataclass(frozen=True)
class Filter:
    """One that a higher app adds to `FILTERS`, from a module that its `ready` imports."""

    label: Any
    choices: Callable[[User, Visitor, str], list[tuple[str, str]]]
    """What a visitor may choose for a player, given what they asked for. None hides it."""
    matches: Callable[[str], QuerySet[Any]]
    """The ids of a choice's matches."""
    unknown: Any
    """The refusal of any other value."""


FILTERS: dict[str, Filter] = {}


def history_of(player: User, visitor: Visitor, against: int = ANYONE) -> QuerySet[Entry]:
    entries = Entry.objects.filter(user=player, against=against)
    return entries if visitor.pk == player.pk else entries.filter(listed=True)


def recent_matches() -> QuerySet[Match]:
    """Not those among bots alone, which play faster than anyone reads."""
    # For a plain True Django writes no "=", and SQLite then sorts every match.
    public = Match.objects.filter(with_a_person(), status=Status.OVER, listed=Value(True))
    return public.exclude(ending__in=[Ending.ABORTED, Ending.AGREED, Ending.STOPPED])


class Choice(forms.ChoiceField):
    def __init__(self, label: Any, choices: Any) -> None:
        everything = [("", _("All")), *choices]
        super().__init__(label=label, choices=everything, required=False)

    def validate(self, value: str) -> None:
        allowed = [choice for choice, _label in self.widget.choices]
        if value not in allowed:
            refusal = _("Choose one of these: %(choices)s.")
            raise forms.ValidationError(refusal, params={"choices": ", ".join(allowed[1:])})


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": _("Write a date as year-month-day, as in 2030-12-31.")}
    default_validators = [
        MinValueValidator(EARLIEST, _("Give a date from the year 2000 on.")),
        MaxValueValidator(LATEST, _("Give a date before the year 3000.")),
    ]


class BookmarkField(forms.Field):
    def to_python(self, value: Any) -> Bookmark | None:
        try:
            return Bookmark.read(value.strip()) if value else None
        except ValueError:
            raise forms.ValidationError(_("The link to this page is damaged.")) from None


class PagingForm(forms.Form):
    before = BookmarkField(required=False)
    after = BookmarkField(required=False)


class SearchForm(forms.Form):
    game = Choice(_("Game"), [])
    opponent = forms.CharField(
        label=_("Opponent"),
        required=False,
        max_length=100,
        widget=forms.TextInput(AS_TYPED),
    )
    result = Choice(_("Result"), [*Result.choices, (_ANNULLED, _("Annulled"))])
    rated = Choice(_("Rating"), [("yes", _("Rated")), ("no", _("Unrated"))])
    pace = Choice(_("Pace"), Speed.choices)
    since = Day(label=_("First day"), required=False)
    until = Day(label=_("Last day"), required=False)

    def __init__(
        self, query: QueryDict, player: User | None = None, visitor: Visitor | None = None
    ) -> None:
        tidy = {name: query.get(name, "").strip() for name in [*self.base_fields, *FILTERS]}
        chosen = {name: tidy[name].lower() for name in ("game", "result", "rated", "pace")}
        super().__init__(tidy | chosen)
        self._bot_level: int | None = None
        self.fields["game"] = Choice(_("Game"), [(game.slug, game.title) for game in all_games()])
        for name, added in FILTERS.items():
            choices = added.choices(player, visitor, tidy[name]) if player and visitor else []
            if choices or tidy[name]:
                self.fields[name] = forms.ChoiceField(
                    label=added.label,
                    choices=[("", _("All")), *choices],
                    required=False,
                    error_messages={"invalid_choice": added.unknown},
                )

    def clean_opponent(self) -> int:
        if not (name := self.cleaned_data["opponent"]):
            return ANYONE
        if opponent := User.objects.named(name).first():
            return opponent.pk
        if name.lower() == ANY_BOT:
            return BOTS
        if bot := _BOT_NAME.fullmatch(name):
            self._bot_level = int(bot[1] or EVEN_BOT)
            return BOTS
        refusal = _("No player is called “%(name)s”. For matches against bots, write “%(word)s”.")
        raise forms.ValidationError(refusal, params={"name": name, "word": ANY_BOT})

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("The last day comes before the first."))

    def chosen(self) -> list[tuple[object, object]]:
        """The label and the value of each valid filter in use, as a player reads them."""
        used = [field for field in self if field.data and not field.errors]
        labels = {field.name: dict(getattr(field.field, "choices", [])) for field in used}
        if (name := self.data["opponent"]) and (
            bot := User.objects.named(name).filter(is_bot=True).first()
        ):
            labels["opponent"] = {name: str(bot)}
        return [(field.label, labels[field.name].get(field.data, field.data)) for field in used]

    def entries(self, player: User, visitor: Visitor) -> QuerySet[Entry]:
        """For a valid form. Days begin and end in the visitor's time zone."""
        asked = self.cleaned_data
        annulled = asked["result"] == _ANNULLED
        conditions = {
            "slug": asked["game"] or None,
            "result": None if annulled else asked["result"] or None,
            "match__annulled": annulled or None,
            "speed": asked["pace"] or None,
            "rated": asked["rated"] == "yes" if asked["rated"] else None,
            "ended_at__gte": _moment(asked["since"], time.min),
            "ended_at__lte": _moment(asked["until"], time.max),
        }
        given = {name: value for name, value in conditions.items() if value is not None}
        entries = history_of(player, visitor, asked["opponent"]).filter(**given)
        for name, added in FILTERS.items():
            if asked.get(name):
                entries = entries.filter(match__in=added.matches(asked[name]))
        if self._bot_level is None:
            return entries
        bots = Seat.objects.filter(match=OuterRef("match"), bot_level=self._bot_level)
        return entries.filter(Exists(bots))


def _moment(day: date | None, at: time) -> datetime | None:
    return timezone.make_aware(datetime.combine(day, at)) if day else None
