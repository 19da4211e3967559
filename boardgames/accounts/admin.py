from importlib import import_module
from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.mfa.models import Authenticator
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from boardgames.accounts import names
from boardgames.accounts.models import User
from boardgames.web.transactions import action

# The admin's own login form would go round two-factor login and the limits on wrong passwords,
# so not even staff who are logged in may post to it.
admin.site.login = secure_admin_login(  # type: ignore[method-assign]
    lambda request: redirect("admin:index")
)

# allauth's page would show each player's two-factor key.
import_module("allauth.mfa.admin")
admin.site.unregister(Authenticator)

POWERS = ("is_staff", "is_superuser", "groups", "user_permissions")


@admin.register(User)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ("username", "email", "is_active", "is_staff", "date_joined", "last_login")
    list_filter = ("is_active", "is_staff", "is_guest")
    search_fields = ("folded_name", "emailaddress__email")
    search_help_text = _("Part of a name or of an email address.")
    ordering = ("folded_name",)
    actions = ("deactivate", "reactivate")
    readonly_fields = ("email", "is_guest", "date_joined", "last_login")
    fieldsets = (
        (None, {"fields": ("username", "password", "is_active", *readonly_fields)}),
        (_("Permissions"), {"fields": POWERS, "classes": ("collapse",)}),
    )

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
        if obj == request.user:
            return (*self.readonly_fields, *POWERS, "is_active")
        if not request.user.is_superuser:
            return (*self.readonly_fields, *POWERS)
        return self.readonly_fields

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        return super().get_search_results(request, queryset, names.fold(search_term))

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
            self.log_change(request, player, [{"changed": {"fields": ["Active"]}}])
            count += 1
        return count
