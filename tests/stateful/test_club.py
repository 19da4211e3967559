"""Several players act at random while followers fail. What the site stores must equal a recount.

A new action is one more `@rule`. TEST_EXAMPLES=500 searches longer.
"""

import os
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from boardgames import followers
from boardgames.accounts import guests
from boardgames.accounts.models import FOR_GOOD, User
from boardgames.bots import practice
from boardgames.bots.models import EvenResult
from boardgames.history.models import Entry, Tally
from boardgames.lobby import one_device, rematches, tables
from boardgames.matches import due, filing, finishing, holidays, playing
from boardgames.matches.models import EVEN_BOT, FollowUp, Match
from boardgames.matches.pace import Pace
from boardgames.matches.scene import version_of
from boardgames.matches.starting import Terms
from boardgames.matches.storage import sitetime
from boardgames.moderation import sanctioning
from boardgames.moderation.models import Sanction
from boardgames.privacy.deleting import delete_account
from boardgames.ratings.models import Rating
from boardgames.web.refusals import Refusal
from games.registry import all_games, get_game
from tests.playing import fresh, legal_moves
from tests.stateful import recount
from tests.stateful.locks import LockWatch

pick = st.integers(0, 999)


class Club(RuleBasedStateMachine):
    def __init__(self, time, locks, faults, seen, verdicts):
        super().__init__()
        self.time, self.locks, self.faults, self.seen = time, locks, faults, seen
        self.savepoint = transaction.savepoint()
        sitetime.last.at, sitetime.last.downtime = None, 0
        self.moderator = User.objects.create_user("warden", is_moderator=True)
        for name in ("north", "south", "east", "west", "guest-a", "guest-b"):
            User.objects.create_user(name, is_guest="guest" in name)
        self.verdicts, self.checked = verdicts, set()
        verdicts.clear()

    @initialize(luck=pick)
    def a_few_matches_are_under_way(self, luck):
        playing.chance.seed(luck)
        self.faults.seed(luck)
        for number in range(4):
            self.open(luck + number, luck + number, luck, int(number < 3), wait=False)
        self.resign(luck, luck)

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def choose(self, rows, number):
        rows = list(rows)
        return rows[number % len(rows)] if rows else None

    def person(self, number, **which):
        people = User.objects.filter(is_moderator=False, is_active=True, **which).order_by("pk")
        return self.choose(people, number)

    def match(self, status, number):
        return self.choose(Match.objects.filter(status=status).order_by("-pk"), number)

    def sitter(self, match, number):
        return self.choose([seat.user for seat in match.seated if seat.user], number)

    @contextmanager
    def doing(self, what):
        self.time.passes(1)
        late = FollowUp.objects.exists()
        with suppress(Refusal):
            yield
            self.seen[what] += 1
            self.seen[f"{what} while late"] += late

    @rule(
        host=pick, game=pick, seats=pick, stakes=st.sampled_from([1, 1, 0, -1]), wait=st.booleans()
    )
    def open(self, host, game, seats, stakes, wait):
        """Rated, casual or with a bot. Unless it is to wait, others sit down and each moves."""
        game, host = self.choose(all_games(), game), self.person(host)
        if host is None:
            return
        rated, bots = stakes > 0 and not host.is_guest, (1,) * (stakes < 0)
        terms = Terms(
            self.choose(game.rules.seat_counts, seats), pace=Pace(300, 5), rated=rated, bots=bots
        )
        with self.doing("open"):
            table = tables.open_table(game, host, terms)
            if not wait:
                for number in range(6):
                    self.join(0, seats + number, table)
                self.move(0, seats, 4, table)

    @rule(host=pick, game=pick, moves=st.sampled_from([1, 200]))
    def share_a_device(self, host, game, moves):
        if host := self.person(host):
            with self.doing("one device"):
                terms = Terms(names=("Ada", "Ben"))
                self.move(
                    0, game, moves, one_device.start(self.choose(all_games(), game), host, terms)
                )

    @rule(host=pick, choice=pick)
    def play_the_even_bot(self, host, choice):
        """Two short matches, so that the second's level rests on the first."""
        if host := self.person(-1 - host % 3):
            with self.doing("even bot"):
                terms = Terms(options={"rounds_to_win": 1}, bots=(EVEN_BOT,))
                for number in range(2):
                    table = tables.open_table(get_game("soluna"), host, terms)
                    self.move(0, choice + number, 12, table)

    @rule(host=pick, who=pick, moves=st.sampled_from([0, 4]))
    def set_up_a_position(self, host, who, moves):
        if host := self.person(host):
            with self.doing("set position"):
                terms = Terms(pace=Pace(300, 5), position="S2M2M4C4.----.---- p1 1-1 to2")
                table = tables.open_table(get_game("soluna"), host, terms)
                self.join(0, who, table)
                self.move(0, who, moves, table)

    @rule(who=pick, days=st.sampled_from([0, 3]))
    def take_a_holiday(self, who, days):
        if player := self.person(who):
            with self.doing("holiday"):
                holidays.take(player, days)

    @rule(table=pick, who=pick)
    def join(self, table, who, chosen=None):
        if (table := chosen or self.match("waiting", table)) and (player := self.person(who)):
            with self.doing("join"):
                tables.join(table.code, player)

    @rule(match=pick, choice=pick, moves=st.sampled_from([1, 1, 4, 4, 200]))
    def move(self, match, choice, moves, chosen=None):
        match = chosen or self.match("playing", match)
        if not match:
            return
        with self.doing("move"):
            for _ in range(moves):
                if (match := fresh(match)).status != "playing":
                    break
                seat = match.seated[match.to_move[0]]
                text = self.choose(legal_moves(match, seat.number), choice)
                playing.play(match.code, seat, text, version_of(match, seat.number))

    @rule(match=pick, who=pick)
    def resign(self, match, who):
        if match := self.match("playing", match):
            with self.doing("resign"):
                finishing.resign(match.code, self.sitter(match, who))

    @precondition(lambda self: Match.objects.filter(status="playing").exists())
    @rule()
    def time_out(self):
        with self.doing("time out"):
            self.time.passes_with_the_worker(hours=1)

    @rule(match=pick, who=pick)
    def rematch(self, match, who):
        if match := self.match("over", match):
            with self.doing("rematch"):
                rematches.ask(match.code, self.sitter(match, who))

    @rule(match=pick, who=pick, resign=st.booleans())
    def try_again(self, match, who, resign):
        if (match := self.match("over", match)) and (player := self.person(who)):
            with self.doing("try again"):
                again = practice.try_again(practice.opening_of(match, 1), player, 1)
                if resign:
                    finishing.resign(again.code, player)

    @rule(match=pick, who=pick)
    def annul(self, match, who):
        if match := self.match("over", match):
            with self.doing("annul"):
                player = self.sitter(match, who)
                if who % 2:
                    sanctioning.annul_since(self.moderator, player, match.ended_at, "Cheating.")
                else:
                    sanctioning.impose(self.moderator, player, "annul", "Fixed.", match=match)
            if self.faults.random() < 0.3:  # By itself, this rule is seldom followed by the next.
                self.undo_one(who, kind="annul")

    @rule(sanction=pick)
    def undo(self, sanction):
        self.undo_one(sanction)

    def undo_one(self, sanction, **which):
        if sanction := self.choose(Sanction.objects.standing().filter(**which), sanction):
            with self.doing(f"undo {sanction.kind}"):
                sanctioning.undo(self.moderator, sanction, "My mistake.")

    @rule(who=pick)
    def ban(self, who):
        if player := self.person(who, seats__isnull=False):
            with self.doing("ban"):
                sanctioning.impose(self.moderator, player, "ban", "Rude.", until=FOR_GOOD)

    def fall_behind(self, luck):
        """Mostly, a match ends and its followers are left for later."""
        if self.faults.random() < 0.7:
            if self.open and not self.match("playing", luck):
                self.open(luck, luck, luck, 0, wait=False)
            with patch.object(filing, "file_away"):
                self.resign(luck, luck)

    @rule(guest=pick, account=pick)
    def merge(self, guest, account):
        self.fall_behind(account)
        guest = self.person(guest, is_guest=True, seats__isnull=False)
        if guest and (account := self.person(account, is_guest=False)):
            with self.doing("merge"):
                guests.merge(guest, account)

    @precondition(lambda self: User.objects.exclude(deleted_at=None).count() < 2)
    @rule(who=pick)
    def delete(self, who):
        self.fall_behind(who)
        if player := self.person(who, seats__ended_at__isnull=False):
            with self.doing("delete"):
                delete_account(player)

    def settle(self):
        for _ in range(50):
            if not (rows := list(FollowUp.objects.all())):
                return
            self.seen["late follower"] += 1
            wait = max(row.due_at for row in rows) - timezone.now()
            self.time.passes(max(wait, timedelta()).total_seconds())
            due.file_endings(timezone.now())
        raise AssertionError(f"These never ran: {rows}")

    @invariant()
    def ratings_tallies_and_history_equal_a_recount(self):
        if FollowUp.objects.exists() and self.faults.random() < 0.6:
            return  # So the next action meets followers that are still late.
        self.settle()
        last = {match.pk: sign for match, _, sign in self.verdicts}
        for match in recount.finished():
            if (match.pk, match.revision) not in self.checked:
                self.checked.add((match.pk, match.revision))
                assert [seat.rank for seat in match.seated] == recount.ranks(match)
            if match.rated:
                assert last[match.pk] == (-1 if match.annulled else 1)
                self.seen["rated"] += 1
        assert {
            (row.user_id, row.slug): (round(row.mu, 6), row.matches)
            for row in Rating.objects.filter(matches__gt=0)
        } == recount.ratings(self.verdicts)
        assert {
            (t.user_id, t.against, t.slug): (t.wins, t.shared, t.losses, t.streak, t.best_streak)
            for t in Tally.objects.all()
            if t.matches
        } == recount.tallies()
        entries = Entry.objects.values_list("user", "against", "slug", "match", "counts_as")
        assert sorted(entries) == sorted(recount.history())
        levels = {(row.user_id, row.match_id): row.level for row in EvenResult.objects.all()}
        assert levels == recount.even_levels()
        self.seen["tuned"] += len(levels)
        assert not Match.objects.filter(unfiled=True).exists()
        assert not any(getattr(match, "out_of_turn", False) for match, _, _ in self.verdicts)
        assert self.locks.faults == []


def note_verdict(match, verdicts):
    """Ratings depend on the order in which results came to count, so that order is checked here."""
    signs = {one.pk: sign for one, _, sign in verdicts}
    if match.pk not in signs:
        players = [seat.user_id for seat in match.seated]
        earlier = Match.objects.filter(
            rated=True, slug=match.slug, seats__user__in=players, ended_at__lt=match.ended_at
        )
        match.out_of_turn = any(one.pk not in signs for one in earlier)
    if signs.get(match.pk) != (sign := -1 if match.annulled else 1):
        verdicts.append((match, [seat.rank for seat in match.seated], sign))


def failing_at_random(follower, faults, verdicts):
    def follow(match):
        follower.follow(match)
        if faults.random() < 0.25:  # Afterwards, so that there is something to undo.
            raise RuntimeError("by chance")
        if follower.name == "ratings" and match.rated:
            note_verdict(match, verdicts)

    return replace(follower, follow=follow)


def run(machine, time, monkeypatch, examples, wanted):
    """Fails unless each of `wanted` happened at least once."""
    faults, seen, verdicts = Random(), Counter(), []
    flaky = [failing_at_random(follower, faults, verdicts) for follower in followers.FOLLOWERS]
    monkeypatch.setattr(followers, "FOLLOWERS", flaky)
    monkeypatch.setattr(playing, "chance", Random())
    monkeypatch.setattr("boardgames.matches.filing.logger.disabled", True)
    finish = finishing.finish

    def a_moment_later(*arguments, **named):  # No two matches end at the same instant.
        time.traveller.shift(0.001)
        finish(*arguments, **named)

    monkeypatch.setattr(finishing, "finish", a_moment_later)
    limits = settings(
        max_examples=int(os.environ.get("TEST_EXAMPLES", examples)),
        stateful_step_count=25,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    parts = time, LockWatch(monkeypatch), faults, seen, verdicts
    # Hypothesis also draws on the constants of whatever is imported, so one seed may miss a step.
    for number in (1, 2, 3, 4):
        run_state_machine_as_test(seed(number)(partial(machine, *parts)), settings=limits)
        if wanted <= set(+seen):
            break
    print(seen)
    assert wanted - set(+seen) == set()


@pytest.mark.django_db
def test_after_every_step_the_site_agrees_with_a_recount(time, monkeypatch):
    wanted = {"open", "join", "move", "resign", "time out", "rematch", "annul", "undo annul", "ban"}
    wanted |= {"merge", "delete", "try again", "rated", "late follower"}
    wanted |= {"one device", "holiday", "tuned", "set position"}
    wanted |= {"annul while late", "merge while late", "delete while late"}
    run(Club, time, monkeypatch, examples=12, wanted=wanted)
