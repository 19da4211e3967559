"""A tournament's chat, for its organiser and its entrants."""

from collections.abc import Iterable
from typing import Self

from django.urls import reverse

from boardgames.accounts.models import User
from boardgames.chat import rooms
from boardgames.tournaments.models import Entrant, State, Tournament

_OUTSIDE = (State.INVITED, State.REMOVED)


class TournamentRoom(rooms.Room):
    kind = "tournament"

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.code, self.ended_at = tournament, tournament.code, tournament.ended_at
        self.page_url = tournament.get_absolute_url()
        self.chat_url = reverse("tournaments:chat", args=[self.code])

    @classmethod
    def find(cls, code: str) -> Self | None:
        tournament = Tournament.objects.filter(code=code).first()
        return cls(tournament) if tournament else None

    @classmethod
    def codes_of(cls, player: User) -> Iterable[str]:
        entries = Entrant.objects.filter(user=player).exclude(state=State.INVITED)
        return {
            *entries.values_list("tournament__code", flat=True),
            *Tournament.objects.filter(organiser=player).values_list("code", flat=True),
        }

    def admits(self, player: User) -> bool:
        inside = self.tournament.entrants.exclude(state__in=_OUTSIDE)
        return player.pk == self.tournament.organiser_id or inside.filter(user=player).exists()

    def shut_out(self) -> Iterable[int]:
        removed = self.tournament.entrants.filter(state=State.REMOVED, user__isnull=False)
        return removed.exclude(user=self.tournament.organiser_id).values_list("user", flat=True)


rooms.register(TournamentRoom)
