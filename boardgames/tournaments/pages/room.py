"""A tournament's chat, for its organiser, its entrants and the owners of its bots."""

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
        entries = Entrant.objects.of_or_for(player.pk).exclude(state=State.INVITED)
        return {
            *entries.values_list("tournament__code", flat=True),
            *Tournament.objects.filter(organiser=player).values_list("code", flat=True),
        }

    def admits(self, player: User) -> bool:
        return player.pk == self.tournament.organiser_id or self._has_a_place(player.pk)

    def _has_a_place(self, user_id: int) -> bool:
        """Someone who was removed does not get back in with a bot."""
        entries = Entrant.objects.of_or_for(user_id).filter(tournament=self.tournament)
        states = dict(entries.values_list("user", "state"))
        inside = any(state not in _OUTSIDE for state in states.values())
        return inside and states.get(user_id) != State.REMOVED

    def shut_out(self) -> Iterable[int]:
        removed = self.tournament.entrants.filter(state=State.REMOVED, user__isnull=False)
        rows = list(removed.values_list("user", "user__owner"))
        owners = {owner for _key, owner in rows if owner}
        out = {key for key, _owner in rows} | {one for one in owners if not self._has_a_place(one)}
        return out - {self.tournament.organiser_id}


rooms.register(TournamentRoom)
