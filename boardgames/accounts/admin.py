from importlib import import_module
from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from boardgames.accounts import names
from boardgames.accounts.models import User
from boardgames.accounts.recovery import former_names
from boardgames.accounts.signals import password_set_by_staff
from boardgames.web.searching import Found
from boardgames.web.transactions import action

# The admin's own login form would go round two-factor login and the limits on wrong passwords,
# so not even staff who are logged in may post to it.
admin.site.login = secure_admin_login(  # type: ignore[method-assign]
    lambda request: redirect("admin:index")
)

# allauth's page would show each player's two-factor key.
import_module("allauth.mfa.admin")
admin.site.unregister(Authenticator)

import_module("allauth.account.admin")
admin.site.unregister(EmailAddress)

POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")


@admin.register(EmailAddress)
class AddressAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Only to read: a confirmed address opens its account, so only its holder may confirm it."""

    list_display = ("email", "user", "primary", "verified")
    list_filter = ("primary", "verified")
    search_fields = ("email", "user__username")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "is_active", "is_staff", "date_joined", "last_login")
    list_filter = ("is_active", "is_staff", "is_guest", "is_bot")
    search_fields = ("folded_name", "emailaddress__email")
    search_help_text = _("Part of a name or of an email address.")
    ordering = ("folded_name",)
    actions = ("deactivate", "reactivate")
    readonly_fields = ("email", "is_guest", "date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("username", "password", "is_active", *readonly_fields)}),
        (_("Permissions"), {"fields": POWERS, "classes": ("collapse",)}),
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        found, repeats = super().get_search_results(request, queryset, names.fold(search_term))
        missed = Found(queryset.exclude(pk__in=found.values("pk")), search_term, "username")
        return found | queryset.filter(pk__in=missed.keys), repeats

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """A deleted account must not be brought back under someone else's password."""
        return super().get_queryset(request).filter(deleted_at=None)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Never: a player's matches are their opponents' history too."""
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        if obj and (obj.is_staff or obj.is_superuser) and not request.user.is_superuser:
            return False
        return super().has_change_permission(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        fixed: tuple[str, ...] = self.readonly_fields
        if obj == request.user:
            fixed += (*POWERS, "is_active")
        elif not request.user.is_superuser or (obj and obj.is_guest and not _has_powers(obj)):
            fixed += POWERS
        if obj and obj.is_bot:
            fixed += (*POWERS, "owner")
        if obj and obj.must_rename:  # A moderator has left the choice to the player.
            fixed += ("username",)
        return fixed

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if obj and obj.is_bot:
            return ((None, {"fields": ("username", "owner", "is_active", "date_joined")}),)
        return super().get_fieldsets(request, obj)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        """Only what was changed, as the player and the moderators write to the same row."""
        if not change:
            obj.save()
            return
        columns = {field.name for field in User._meta.concrete_fields}
        obj.save(update_fields=columns.intersection(form.changed_data))
        if obj.username != form.initial.get("username", obj.username):
            former_names.keep(obj, form.initial["username"])

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """With the values before and after, where Django names only the fields."""
        if add or not hasattr(form, "instance") or not form.changed_data:
            return super().construct_change_message(request, form, formsets, add)
        return "; ".join(
            f"{form[name].label}: {_shown(form[name].initial)} → {_shown(form.cleaned_data[name])}"
            for name in form.changed_data
        )

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        player = self.get_object(request, id)
        # It would end a guest's private link and login, and would give a bot one.
        if player and (player.is_guest or player.is_bot):
            raise PermissionDenied
        response = super().user_change_password(request, id, form_url)
        if player and player != request.user:
            before = player.password
            player.refresh_from_db(fields=["password"])
            if player.password != before:
                password_set_by_staff.send(User, player=player)
        return response

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        view = super().changeform_view
        if request.method == "POST":
            view = action(view)
        try:
            return view(request, *args, **kwargs)
        except ValidationError:  # The name was taken meanwhile: a second look at the form says so.
            return view(request, *args, **kwargs)

    @admin.action(description=_("Deactivate the selected accounts"), permissions=["change"])
    def deactivate(self, request: HttpRequest, players: QuerySet[User]) -> None:
        count = self._set_active(request, players, active=False)
        text = ngettext("%(count)d account deactivated.", "%(count)d accounts deactivated.", count)
        self.message_user(request, text % {"count": count})

    @admin.action(description=_("Reactivate the selected accounts"), permissions=["change"])
    def reactivate(self, request: HttpRequest, players: QuerySet[User]) -> None:
        count = self._set_active(request, players, active=True)
        text = ngettext("%(count)d account reactivated.", "%(count)d accounts reactivated.", count)
        self.message_user(request, text % {"count": count})

    def _set_active(self, request: HttpRequest, players: QuerySet[User], *, active: bool) -> int:
        count = 0
        for player in players.exclude(is_active=active):
            if player == request.user or not self.has_change_permission(request, player):
                refusal = _("Another administrator must do that for %(name)s.")
                self.message_user(request, refusal % {"name": player}, messages.WARNING)
                continue
            player.is_active = active
            player.save(update_fields=["is_active"])
            label = capfirst(User._meta.get_field("is_active").verbose_name)
            self.log_change(request, player, f"{label}: {_shown(not active)} → {_shown(active)}")
            count += 1
        return count


def _has_powers(player: User) -> bool:
    return player.is_staff or player.is_superuser


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    if isinstance(value, (list, QuerySet)):
        return ", ".join(map(str, value)) or "-"
    return str(value)
