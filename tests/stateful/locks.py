"""Fails an action that takes its locks out of the written order, on either database."""

from django.db.models import Max

from boardgames.accounts.models import UserManager
from boardgames.matches import changing
from boardgames.matches.models import Match, MatchQuerySet
from boardgames.tournaments.models import TournamentQuerySet
from boardgames.web import transactions

TOURNAMENT, MATCH, PLAYER = "0 tournament", "1 match", "2 player"


class LockWatch:
    def __init__(self, monkeypatch):
        self.transaction, self.held, self.newest_match, self.faults = None, set(), 0, []
        lock_match, lock, locked = changing.lock_match, MatchQuerySet.lock, UserManager.locked

        def one_match(code):
            match = lock_match(code)
            self.took(MATCH, [match.pk])
            return match

        def matches(rows, keys):
            self.took(MATCH, keys)
            lock(rows, keys)

        def players(manager, keys):
            found = locked(manager, keys)
            self.took(PLAYER, found)
            return found

        def tournament(rows, code, locked=TournamentQuerySet.locked):
            found = locked(rows, code)
            self.took(TOURNAMENT, [found.pk])
            return found

        monkeypatch.setattr(TournamentQuerySet, "locked", tournament)
        monkeypatch.setattr(changing, "lock_match", one_match)
        monkeypatch.setattr(MatchQuerySet, "lock", matches)
        monkeypatch.setattr(UserManager, "locked", players)

    def took(self, kind, keys):
        if transactions._thread.afterwards is not self.transaction:
            self.transaction, self.held = transactions._thread.afterwards, set()
            self.newest_match = Match.objects.aggregate(last=Max("pk", default=0))["last"]
        for lock in sorted({(kind, key) for key in keys} - self.held):
            made_here = kind == MATCH and lock[1] > self.newest_match
            if self.held and lock < max(self.held) and not made_here:
                self.faults.append(f"{lock} was locked after {max(self.held)}")
            self.held.add(lock)
