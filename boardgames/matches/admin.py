"""Matches in the admin: read-only, and with neither events nor snapshot, which hold the cards."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from boardgames.accounts import names
from boardgames.matches import finishing
from boardgames.matches.models import Match, Seat, Status
from boardgames.matches.pages import wording
from boardgames.web.refusals import Refusal
from games.registry import all_games


class SeatInline(admin.StackedInline):  # type: ignore[type-arg]
    model = Seat
    fields = ("number", "user", "score", "rank", "result")


class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "slug"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(game.slug, str(game.title)) for game in all_games()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        slug = self.value()
        if slug is None:
            return queryset
        return queryset.filter(slug=slug) if slug in dict(self.lookup_choices) else queryset.none()


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("code", "game", "players", "status", "ending", "created_at")
    list_filter = ("status", GameFilter, "listed")
    search_fields = ("code__iexact", "seats__user__folded_name")
    search_help_text = _("A match’s code, or part of a player’s name.")
    ordering = ("-pk",)
    fields = (
        *("code", "game", "terms", "listed", "host", "status", "how_to_end", "ending"),
        *("event_count", "created_at", "started_at", "ended_at"),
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
        return lookup.split("__")[0] in ("status", "slug", "listed")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        return False

    def has_end_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def get_fields(self, request: HttpRequest, obj: Match | None = None) -> list[Any]:
        may_end = obj and obj.status == Status.PLAYING and self.has_end_permission(request)
        return [name for name in self.fields if may_end or name != "how_to_end"]

    @admin.display(description=_("game"), ordering="slug")
    def game(self, match: Match) -> str:
        return str(match.game.title)

    @admin.display(description=_("terms"))
    def terms(self, match: Match) -> str:
        return " · ".join(wording.terms(match)) or match.pace.label

    @admin.display(description=_("to end it"))
    def how_to_end(self, match: Match) -> str:
        advice = _("Tick it in the list of matches, and run the action that ends it.")
        address = reverse("admin:matches_match_changelist")
        return format_html('<a href="{}?q={}">{}</a>', address, match.code, advice)

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(str(seat) for seat in match.seated)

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
