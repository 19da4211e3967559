"""Solving a puzzle through its page, in this process."""

from django.urls import resolve

from boardgames.puzzles.models import Puzzle
from games.puzzling import sure_moves

MOST_REFRESHES = 20


class Page:
    def __init__(self, client, url):
        self.client = client
        for _ in range(MOST_REFRESHES):
            self.response = client.get(url, follow=True)
            if "Refresh" not in self.response:
                break
        self.url = self.response.request["PATH_INFO"]

    @classmethod
    def of(cls, client, game="soluna", grade=2):
        return cls(client, f"/puzzles/next/?game={game}&grade={grade}")

    @property
    def puzzle(self):
        return Puzzle.objects.get(pk=resolve(self.url).kwargs["number"])

    @property
    def phase(self):
        return self.response.context["showing"].phase

    @property
    def solving(self):
        return self.response.context["solving"]

    @property
    def text(self):
        return self.response.text

    def post(self, headers=None, **fields):
        fields = {"version": self.solving.attempt.revision, **fields}
        self.response = self.client.post(self.url, fields, headers=headers)
        return self.response

    def moves(self, *, winning):
        """As the mind judges them now, whatever the site has stored."""
        position, seat = self.solving.position, self.solving.puzzle.seat
        best = sure_moves(position, seat)
        return [move for move in position.legal_moves(seat) if (move in best) == winning]

    def miss(self):
        self.post(move=self.moves(winning=False)[0])
        assert self.phase == "missed"
        self.post(action="retry")
        return self

    def solve(self):
        while self.phase == "move":
            self.post(move=self.moves(winning=True)[-1])
        assert self.phase == "finished"
        return self
