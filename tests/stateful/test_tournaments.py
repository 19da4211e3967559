"""The club of test_club.py, in which the matches are those of tournaments."""

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from boardgames.accounts.models import User
from boardgames.matches import finishing, playing
from boardgames.matches.models import FollowUp
from boardgames.schedule import pools
from boardgames.tournaments import entering, organising, results, rounds
from boardgames.tournaments.models import Table, Tournament
from tests.stateful import events
from tests.stateful.test_club import Club, pick, run
from tests.tournaments.events import here_and_now, work

TERMS = [
    {"slugs": ["soluna", "teatime"], "round_count": 4},
    {"slugs": ["teatime"], "round_count": 3, "seat_count": 3},
    {"slugs": ["yellowhouse"], "round_count": 3, "rated": True},
    {"slugs": ["teatime"], "format": "round-robin"},
    {"slugs": ["teatime"], "format": "round-robin", "pace_text": "1d"},
    {"slugs": ["soluna"], "format": "knockout"},
]


class Evening(Club):
    open = join = rematch = try_again = share_a_device = None
    play_the_even_bot = set_up_a_position = None

    @initialize(luck=pick)
    def a_few_matches_are_under_way(self, luck):
        playing.chance.seed(luck)
        self.faults.seed(luck)
        self.organiser = User.objects.create_user("host", is_moderator=True)
        for number in (luck, luck + 5):
            self.organise(number, luck)
        self.give_a_result(luck, luck, undecided=True, by_players=luck % 3 == 1)
        if luck % 3 == 0:
            self.come_or_go(0, luck, comes=False)
        if luck % 3 == 2:
            decided = Table.objects.filter(replayed=False).exclude(verdict="").first()
            self.give_a_result(0, luck + 1, undecided=False, by_players=False, chosen=decided)

    def event(self, number):
        return self.choose(Tournament.objects.filter(status="playing").order_by("pk"), number)

    @rule(terms=pick, first=pick)
    def organise(self, terms, first):
        if Tournament.objects.filter(status="playing").count() > 1:
            return
        with self.doing("organise"):
            terms = {"name": "Cup", "pause": 0} | self.choose(TERMS, terms)
            event = organising.create(self.organiser, terms)
        entering.enter_by_name(event.code, self.organiser, "Old Tom")
        for number in range(5):
            self.come_or_go(0, first + number, True, event)
        with self.doing(f"start {event.format}"):
            rounds.start(event.code, self.organiser)
            rounds.advance(event.code)

    @rule(event=pick, who=pick, comes=st.booleans())
    def come_or_go(self, event, who, comes, chosen=None):
        if (event := chosen or self.event(event)) and (player := self.person(who)):
            with self.doing("come" if comes else "go"):
                (entering.join if comes else entering.withdraw)(event.code, player)

    @rule(event=pick, who=pick)
    def remove(self, event, who):
        if event := self.event(event):
            with self.doing("remove"):
                entering.remove(
                    event.code, self.organiser, self.choose(event.entrants.all(), who).pk
                )

    @rule(table=pick, luck=pick, undecided=st.booleans(), by_players=st.booleans())
    def give_a_result(self, table, luck, undecided, by_players, chosen=None):
        tables = Table.objects.undecided() if undecided else Table.objects.filter(replayed=False)
        tables = tables.filter(real_board=True) if by_players else tables
        if table := chosen or self.choose(tables, table):
            code, where = table.round.tournament.code, (table.round.number, table.number)
            places = [1 + (luck >> seat) % 2 for seat in range(len(table.seats))]
            places = places if 1 in places else [1] * len(places)
            with self.doing("report" if by_players else "correct" if table.verdict else "settle"):
                if not by_players:
                    results.settle(code, self.organiser, *where, places)
                for entrant in results.entrants_at(table) if by_players else ():
                    if entrant.user:
                        results.report(code, entrant.user, *where, places)

    @rule(event=pick, count=st.integers(1, 4))
    def play_rounds(self, event, count):
        event = self.event(event)
        for _ in range(count if event else 0):
            for table in Table.objects.of(event).undecided().exclude(started_at=None):
                with self.doing("play a round"):
                    if table.match:
                        finishing.resign(table.match.code, self.sitter(table.match, count))
                    else:
                        where, places = (table.round.number, table.number), [1, 2, 2]
                        results.settle(
                            event.code, self.organiser, *where, places[: len(table.seats)]
                        )
            work()

    @invariant()
    def standings_equal_a_recount_and_no_round_is_wedged(self):
        if self.faults.random() < 0.3:
            return  # So the next action comes before the job.
        work()
        if not FollowUp.objects.exists():
            assert list(events.faults()) == []
            self.seen["over"] += Tournament.objects.filter(status="over").exists()


@pytest.mark.django_db
def test_after_every_step_tournaments_agree_with_a_recount(time, monkeypatch):
    monkeypatch.setattr(pools.quick, "submit", here_and_now)
    wanted = {f"start {name}" for name in ("swiss", "round-robin", "knockout")}
    wanted |= {"come", "go", "remove", "settle", "correct", "report", "over"}
    wanted |= {"resign", "time out", "annul", "ban", "merge", "delete"}
    run(Evening, time, monkeypatch, examples=8, wanted=wanted)
