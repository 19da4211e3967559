"""Matches in the admin: read-only, and with neither events nor snapshot, which hold the cards."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from boardgames.accounts import names
from boardgames.matches import finishing
from boardgames.matches.models import Match, Seat
from boardgames.matches.refusals import Refusal


class SeatInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ("number", "user", "score", "rank", "result")


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("code", "slug", "players", "status", "ending", "created_at")
    list_filter = ("status", "slug", "listed")
    search_fields = ("code__iexact", "seats__user__folded_name")
    search_help_text = _("A match’s code, or part of a player’s name.")
    ordering = ("-pk",)
    fields = (
        *(
            "code",
            "slug",
            "options",
            "listed",
            "pace_text",
            "rated",
            "host",
            "status",
            "ending",
            "event_count",
        ),
        *("created_at", "started_at", "ended_at"),
    )
    inlines = (SeatInline,)
    actions = ("end_matches",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.with_players()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        return super().get_search_results(request, queryset, names.fold(search_term))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows a filter on any field, and `?snapshot__contains=` would spell out a hand.
        return lookup.split("__")[0] in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_end_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seated)

    @admin.action(description=_("End the selected matches, with no result"), permissions=["end"])
    def end_matches(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        count = 0
        for match in matches:
            try:
                finishing.stop(match.code)
            except Refusal as refusal:
                self.message_user(request, f"{match}: {refusal.message}", messages.WARNING)
            else:
                self.log_change(request, match, "Ended the match.")
                count += 1
        text = ngettext("%(count)d match ended.", "%(count)d matches ended.", count)
        self.message_user(request, text % {"count": count})
