from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any, cast

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import formats, timezone, translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from boardgames.accounts import names
from boardgames.accounts.forms import AS_TYPED
from boardgames.accounts.models import FOR_GOOD, User
from boardgames.audit import log
from boardgames.matches.models import Status
from boardgames.moderation import reporting, sanctioning
from boardgames.moderation.models import TEXT_LENGTH, Category, Kind
from boardgames.moderation.pages import wording

BY_THE_SITE = (Category.WORDS, Category.ABANDONING)
ABOUT_WORDS = (Category.THREATS, Category.ABUSE, Category.SPAM, Category.OTHER)
_NO_MATCH = "none"
_STOCK = {**wording.REASONS, "amends": wording.AMENDS}
HOURS = {
    "1": _("1 hour"),
    "24": _("1 day"),
    "72": _("3 days"),
    "168": _("1 week"),
    "720": _("30 days"),
    "ever": _("Permanently"),
}


class Text(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=TEXT_LENGTH, widget=forms.Textarea({"rows": 3}), **options)


def _name(label: Any, *, required: bool = False) -> forms.CharField:
    widget = forms.TextInput(AS_TYPED)
    return forms.CharField(
        label=label, max_length=names.MAX_LENGTH, required=required, widget=widget
    )


def _offer(field: forms.Field, choices: list[tuple[Any, Any]]) -> None:
    cast(forms.ChoiceField, field).choices = choices


class SubjectForm(forms.Form):
    """What an address names."""

    player = _name(_("Name"))
    message = forms.IntegerField(required=False)
    match = forms.CharField(max_length=40, required=False)


class ReportForm(forms.Form):
    player = forms.TypedChoiceField(label=_("Who?"), coerce=int, widget=forms.RadioSelect)
    category = forms.ChoiceField(label=_("What is wrong?"), widget=forms.RadioSelect)
    match = forms.ChoiceField(
        label=_("Which match is it about?"),
        required=False,
        help_text=_("Moderators will see that match, and the chat that you were shown there."),
    )
    comment = Text(label=_("Anything to add? (optional)"), required=False)

    def __init__(self, subject: reporting.Subject, *args: Any) -> None:
        super().__init__(*args)
        self.players = {player.pk: player for player in subject.players}
        _offer(self.fields["player"], [(pk, str(one)) for pk, one in self.players.items()])
        if len(self.players) == 1:
            # It still says who is meant, should they change their name meanwhile.
            self.fields["player"] = forms.CharField(
                required=False, initial=subject.players[0].pk, widget=forms.HiddenInput
            )
        self._subject = subject
        if subject.meetings:
            offered_matches = [(one.match.code, _describe(one)) for one in subject.meetings]
            _offer(
                self.fields["match"], [*offered_matches, (_NO_MATCH, _("No match in particular"))]
            )
            self.fields["match"].initial = subject.match.code if subject.match else _NO_MATCH
        else:
            del self.fields["match"]
        offered = ABOUT_WORDS if subject.message else [c for c in Category if c not in BY_THE_SITE]
        _offer(self.fields["category"], [(choice.value, choice.label) for choice in offered])

    @property
    def reported(self) -> User:
        if len(self.players) == 1:
            return self._subject.players[0]
        return self.players[self.cleaned_data["player"]]

    @property
    def subject(self) -> reporting.Subject:
        """With the match that was picked, if one was."""
        if not (code := self.cleaned_data.get("match")):
            return self._subject
        matches = {one.match.code: one.match for one in self._subject.meetings}
        return replace(self._subject, match=matches.get(code))


def _describe(meeting: reporting.Meeting) -> str:
    match = meeting.match
    when = formats.date_format(timezone.localtime(match.created_at), "SHORT_DATETIME_FORMAT")
    parts = [str(match.game.title), when]
    if count := meeting.typed:
        said = ngettext("%(count)s message from them", "%(count)s messages from them", count)
        parts.insert(1, said % {"count": count})
    if match.status != Status.OVER:
        parts.append(str(match.get_status_display()))
    return " · ".join(parts)


class SanctionForm(forms.Form):
    hours = forms.ChoiceField(
        label=_("For how long?"), choices=list(HOURS.items()), widget=forms.RadioSelect
    )
    stock = forms.ChoiceField(
        label=_("Reason"),
        choices=[("", _("In my own words")), *wording.REASONS.items()],
        required=False,
    )
    reason = Text(
        label=_("Your own words"),
        required=False,
        help_text=_("The player reads the reason. Never say who reported them."),
    )
    close = forms.BooleanField(label=_("Close the case as well"), required=False)

    def __init__(self, kind: str, *args: Any, closable: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if kind not in sanctioning.TIMED:
            del self.fields["hours"]
        if kind == Kind.ANNUL:
            _offer(self.fields["stock"], [("", _("In my own words")), *_STOCK.items()])
        if not closable:
            del self.fields["close"]

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["stock"] and not self.cleaned_data["reason"]:
            self.add_error("reason", _("Choose a reason, or write your own."))

    @property
    def until(self) -> datetime | None:
        if (hours := self.cleaned_data.get("hours")) is None:
            return None
        return FOR_GOOD if hours == "ever" else timezone.now() + timedelta(hours=int(hours))

    def reason_for(self, player: User) -> str:
        """A stock reason is put in the player's language, where they have chosen one."""
        with translation.override(player.language or translation.get_language()):
            stock = str(_STOCK.get(self.cleaned_data["stock"], ""))
        return f"{stock} {self.cleaned_data['reason']}".strip()


class AnnulSinceForm(SanctionForm):
    since = forms.DateField(
        label=_("From this day on"),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(timezone.localdate)],
    )
    field_order = ["since"]

    def __init__(self, *args: Any) -> None:
        super().__init__(Kind.ANNUL, *args, closable=False)

    @property
    def start(self) -> datetime:
        return timezone.make_aware(datetime.combine(self.cleaned_data["since"], time.min))


class CloseForm(forms.Form):
    reason = Text(label=_("Reason"), help_text=_("Only moderators read it."))


class UndoForm(forms.Form):
    reason = Text(label=_("Reason"), help_text=_("The player reads it."))


class AppealForm(forms.Form):
    text = Text(label=_("Why should this be undone?"), help_text=_("You can appeal once."))


class AnswerForm(forms.Form):
    verdict = forms.ChoiceField(
        label=_("Your decision"),
        choices=[("grant", _("Grant, and undo it")), ("refuse", _("Turn down"))],
        widget=forms.RadioSelect,
    )
    reason = Text(label=_("Reason"), help_text=_("The player reads it."))


class RenameForm(forms.Form):
    name = _name(_("New name"), required=True)


class FindForm(forms.Form):
    name = _name(_("Find a player"))


class LogForm(forms.Form):
    moderator = _name(_("Moderator"))
    player = _name(_("Player"))
    action = forms.ChoiceField(label=_("Action"), required=False)
    text = forms.CharField(label=_("Words or a match’s code"), max_length=200, required=False)

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        actions = sorted(log.LABELS.items(), key=lambda action: str(action[1]))
        _offer(self.fields["action"], [("", _("Any action")), *actions])

    def clean_moderator(self) -> User | None:
        return self._named("moderator")

    def clean_player(self) -> User | None:
        return self._named("player")

    def _named(self, field: str) -> User | None:
        if not (name := self.cleaned_data[field]):
            return None
        if player := User.objects.named(name).first():
            return player
        raise forms.ValidationError(_("There is no player of that name."))
