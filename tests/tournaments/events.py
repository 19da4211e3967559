"""Tournaments for tests, driven through the site's own routes and its job."""

from concurrent.futures import Future

from django.test import Client
from django.utils import timezone

from boardgames.matches import finishing
from boardgames.matches.models import Match
from boardgames.tournaments import due, entering, overview
from boardgames.tournaments.models import Tournament
from tests.playing import client_of, move, player

NAMES = ("north", "south", "east", "west", "red", "green", "blue", "gold", "teal", "plum")


def here_and_now(function, *arguments):
    """Stands in for a child process."""
    future = Future()
    future.set_result(function(*arguments))
    return future


def work():
    due.notice_the_gone(timezone.now())
    due.advance_tournaments(timezone.now())


class Event:
    def __init__(self, players=4, organiser="host", **terms):
        self.organiser = client_of(organiser)
        fields = {"name": "Club night", "game": "soluna", "pause": "manual"} | terms
        response = self.organiser.post("/tournaments/", fields)
        assert response.status_code == 302, response.context["form"].errors
        self.url = response.url
        self.code = self.url.split("/")[-2]
        for name in NAMES[:players]:
            entering.join(self.code, player(name))

    def post(self, action, by=None, status=302, **fields):
        client = client_of(by) if isinstance(by, str) else by or self.organiser
        response = client.post(f"{self.url}{action}/", fields)
        assert response.status_code == status
        return response

    def refused(self, action, status, by=None, **fields):
        """The refusal's code."""
        return self.post(action, by, status, **fields).context["refusal"].code

    def start(self):
        self.post("start")
        return self

    @property
    def row(self):
        return Tournament.objects.get(code=self.code)

    @property
    def view(self):
        return overview.of(self.row)

    @property
    def json(self):
        return Client().get(f"{self.url}standings.json").json()

    @property
    def tables(self):
        """Of the latest round."""
        return self.json["rounds"][-1]["tables"]

    @property
    def points(self):
        return {row["player"]: row["points"] for row in self.json["standings"]}

    @property
    def ranks(self):
        return {row["player"]: row["rank"] for row in self.json["standings"]}

    @property
    def acts(self):
        return [words for _at, words in self.view.acts()]

    def entrant(self, name):
        return next(one for one in self.view.players if one.name == name)

    def table_of(self, name):
        return next(table for table in self.tables if name in table["players"])

    def settle(self, places="1,2"):
        """Every undecided table of the latest round."""
        rounds = self.json["rounds"]
        for number, table in enumerate(rounds[-1]["tables"], 1):
            if table["points"] is None:
                self.post("result", round=len(rounds), table=number, places=places)

    def play_round(self):
        """At each table, the first seat wins online."""
        for table in self.tables:
            if table["points"] is None:
                lose(table, table["players"][-1])
        work()


def match_at(table):
    return Match.objects.get(code=table["match"])


def lose(table, name):
    """After a move each, so that a rated match counts."""
    match = match_at(table)
    while not all(match.moves_made):
        match = move(match)
    finishing.resign(match.code, player(name))
