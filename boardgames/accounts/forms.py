"""allauth's forms, in the site's words."""

from typing import Any, cast

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _

from boardgames.accounts import names
from boardgames.accounts.models import Theme, User
from boardgames.accounts.preferences import time_zones
from boardgames.accounts.recovery import addresses, alerts

# A phone's keyboard would otherwise correct a name into a word.
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
_LONGEST_ADDRESS = 254


class SiteWording:
    """Relabels a form's fields, and drops the placeholders, which only repeat the labels."""

    fields: dict[str, forms.Field]
    labels = {
        "login": _("Name or email address"),
        "oldpassword": _("Current password"),
        "password1": _("New password"),
        "password2": _("New password again"),
        "email": _("Email address"),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.label = self.labels.get(name, field.label)
        if password := self.fields.get("password1"):
            password.help_text = _("At least 8 characters. A few unrelated words work well.")


class SignupForm(SiteWording, allauth.SignupForm):  # type: ignore[misc]
    labels = {
        "username": _("Name"),
        "password2": _("Password again"),
        "email": _("Email address (optional)"),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.widget.attrs.update(AS_TYPED)
        name.help_text = _(
            "Other players see it. %(min)d to %(max)d letters or digits. You can also use - _ and ."
        ) % {"min": names.MIN_LENGTH, "max": names.MAX_LENGTH}
        self.fields["email"].help_text = (
            _(
                "Once you confirm it, you can use it to reset a forgotten password. Other players"
                " never see it."
            )
            if settings.MAIL_ENABLED
            else _("This site sends no mail at present. Other players never see your address.")
        )


class LoginForm(SiteWording, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=self.labels["login"],
            max_length=_LONGEST_ADDRESS,
            widget=forms.TextInput({**AS_TYPED, "autocomplete": "username"}),
        )
        self.fields["password"].help_text = ""

    def clean_login(self) -> str:
        """The name as stored, whichever spelling or confirmed address of the player was typed."""
        typed = self.cleaned_data["login"]
        player = User.objects.named(typed).first() or addresses.owner_of(names.tidy(typed))
        return player.username if player else names.tidy(typed)


class ChangePasswordForm(SiteWording, allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].help_text = ""


class ReauthenticateForm(SiteWording, allauth.ReauthenticateForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].help_text = ""


class ResetPasswordForm(SiteWording, allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth would also take an address that nobody has confirmed."""
        address: str = super().clean_email()
        owner = addresses.owner_of(address)
        self.users = [owner] if owner and owner.is_active else []
        return address.lower()


class ResetPasswordKeyForm(SiteWording, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class AddEmailForm(SiteWording, allauth.AddEmailForm):  # type: ignore[misc]
    """allauth's own way to ask for the password would store the visitor's network address."""

    labels = {"email": _("New email address")}
    password = allauth.PasswordField(label=_("Password"), autocomplete="current-password")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not get_adapter().reauthenticate(self.user, password):
            raise get_adapter().validation_error("incorrect_password")
        return password

    def save(self, request: HttpRequest) -> Any:
        alerts.alert(self.user, "address_given", address=self.cleaned_data["email"])
        return super().save(request)


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        widget=forms.RadioSelect,
        help_text=_("French and German are model-translated, and may hold mistakes."),
    )
    theme = forms.ChoiceField(
        label=_("Theme"), choices=Theme.choices, required=False, widget=forms.RadioSelect
    )
    sound = forms.BooleanField(label=_("Play a sound when it is my turn"), required=False)
    confirm_moves = forms.BooleanField(label=_("Ask me to confirm each move"), required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered: dict[str, list[tuple[str, Any]]] = {
            "language": [
                (code, get_language_info(code)["name_local"].capitalize())
                for code, _name in settings.LANGUAGES
            ],
            "time_zone": [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())],
        }
        for name, choices in offered.items():
            cast(forms.ChoiceField, self.fields[name]).choices = [
                ("", Theme.DEVICE.label),
                *choices,
            ]
