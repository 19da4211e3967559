"""Every kind of ending, for two to four players, in every place that shows a result.

`Truth` works out what each should show, without the site's code. A new place is one more function
in `PLACES`, and a new ending one more entry in `STORIES`.
"""

import csv
import json
import re
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from random import Random

import pytest
from django.http import QueryDict
from django.test import Client
from django.urls import reverse

from boardgames.accounts.models import User
from boardgames.bots import practice
from boardgames.history import exports
from boardgames.history.models import Tally
from boardgames.history.search import SearchForm
from boardgames.matches import annulling, finishing, playing
from boardgames.matches.models import Match
from boardgames.matches.outcome import Ending
from boardgames.matches.pace import Pace
from boardgames.matches.scene import version_of
from boardgames.matches.storage.records import record_of
from boardgames.ratings.models import START, Rating
from games.commands import replay
from tests.playing import NAMES, client_of, fresh, legal_moves, player, start
from tests.stateful import recount

pytestmark = pytest.mark.django_db

LEFT = {
    "resigned": "{} resigned.",
    "time": "{} ran out of time.",
    "abandoned": "{} abandoned the match.",
    "forfeited": "{} can no longer play here, and forfeits.",
}
SAID = {
    **LEFT,
    "aborted": "{} made no first move, so the match is aborted.",
    "agreed": "The players agreed to cancel the match.",
    "stopped": "The site’s staff ended the match.",
    "rules": "",
}
ANNULLED = "The site’s staff annulled the match."
LABELS = {"win": "Won", "shared": "Shared win", "loss": "Lost", "none": "No result"}


def play(match, moves):
    for _ in range(moves):
        if match.to_move:
            seat = match.seated[match.to_move[0]]
            text = legal_moves(match, seat.number)[0]
            playing.play(match.code, seat, text, version_of(match, seat.number))
            match = fresh(match)
    return match


def under_way(seats, moves=5, pace="300+5"):
    return play(start("teatime", seats, rated=True, pace=Pace.read(pace)), moves)


def played_out(seats, time):
    return under_way(seats, 200)


def resigned(seats, time, moves=5):
    return finishing.resign(under_way(seats, moves).code, player("south"))


def left_alone(seats, time, **how):
    match = under_way(seats, **how)
    time.passes_with_the_worker(days=31)
    return match


def agreed(seats, time):
    match = under_way(seats)
    for name in NAMES[:seats]:
        finishing.vote_to_cancel(match.code, player(name), agree=True)
    return match


def annulled(story, *, put_back=False):
    def tell(seats, time):
        scene = annulling.set_annulled(story(seats, time).code, True)
        return annulling.set_annulled(scene.code, False) if put_back else scene

    return tell


def from_a_position(seats, time):
    original = play(start("teatime", seats, names=["ash", "birch", "cedar", "elm"]), 200)
    opening = practice.opening_of(original, original.event_count - 1)
    winner = next(seat.number for seat in original.seated if seat.rank == 1)
    return play(fresh(practice.try_again(opening, player("north"), 4, winner)), 200)


STORIES = {
    "rules": played_out,
    "resigned": resigned,
    "resigned at once": lambda seats, time: resigned(seats, time, moves=0),
    "time": left_alone,
    "abandoned": lambda seats, time: left_alone(seats, time, pace="untimed"),
    "aborted": lambda seats, time: left_alone(seats, time, moves=0),
    "agreed": agreed,
    "forfeited": lambda seats, time: finishing.forfeit(under_way(seats).code, player("south")),
    "stopped": lambda seats, time: finishing.stop(under_way(seats).code),
    "rules and annulled": annulled(played_out),
    "resigned and annulled": annulled(resigned),
    "resigned and put back": annulled(resigned, put_back=True),
    "rules from a position": from_a_position,
}


@dataclass
class Truth:
    match: Match

    def __post_init__(self):
        match = self.match
        self.names = [seat.name for seat in match.seated]
        self.ranks = recount.ranks(match)
        self.practice = match.origin == "position"
        decided = self.ranks[0] is not None
        self.one_of_several_left = decided and match.ending in LEFT and match.seat_count > 2
        self.first = [seat for seat, rank in enumerate(self.ranks) if rank == 1]
        self.winners = [] if self.one_of_several_left else self.first
        self.rated = decided and all(match.moves_made) and not self.practice
        self.leaver = "" if match.leaver is None else self.names[match.leaver]
        self.ending = ANNULLED if match.annulled else SAID[match.ending].format(self.leaver)
        self.counts_as = [self._counts_as(seat) for seat in range(match.seat_count)]

    def _counts_as(self, seat):
        stayed = self.one_of_several_left and seat != self.match.leaver
        if self.ranks[seat] is None or self.practice or stayed:
            return "none"
        return "loss" if seat not in self.first else "win" if len(self.first) == 1 else "shared"

    @cached_property
    def people(self):
        return [(seat, client_of(seat.user)) for seat in self.match.seated if seat.user]

    def place(self, seat):
        return f"Place {self.ranks[seat]} of {len(self.ranks)}"

    def is_told_in(self, text):
        """As to an onlooker."""
        first = ", ".join(self.names[seat] for seat in self.first)
        if self.one_of_several_left:
            assert f"In first place: {first}." in text
        elif first:
            assert f"{first} {'wins' if len(self.first) == 1 else 'share the win'}." in text
        assert ("No result." in text) == (not self.first)
        assert bool(re.search(r"wins\.|share the win", text)) == bool(self.winners)
        self.is_explained_in(text)

    def is_explained_in(self, text):
        assert self.ending in text
        assert ("The others get no win or loss." in text) == self.one_of_several_left
        assert ("Practice from a position does not count." in text) == self.practice


def words(markup, part=r"(.*)"):
    """What is seen or spoken in the part of a page that a pattern picks."""
    found = re.search(part, markup, re.DOTALL)[1]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", found)).split())


PROMPT = r'id="prompt-text"[^>]*>(.*?)</p>'


def crowned(page):
    cards = re.findall(r'<li class="(seat[^"]*)"', page)
    return [seat for seat, classes in enumerate(cards) if "winner" in classes]


def board(truth):
    url = truth.match.get_absolute_url()
    page = Client().get(url).text
    truth.is_told_in(words(page, PROMPT))
    truth.is_told_in(words(page, r'class="log-end">(.*?)</li>'))
    assert crowned(page) == truth.winners
    assert ("Rated" in words(page, r'class="stage-title">(.*?)</header>')) == truth.rated
    for seat, client in truth.people:
        prompt = words(client.get(url).text, PROMPT)
        truth.is_explained_in(prompt)
        assert bool(re.match("You (win|share)", prompt)) == (seat.number in truth.winners)
        assert not truth.one_of_several_left or truth.place(seat.number) in prompt


def row_is_right(truth, page):
    row = re.search(rf'href="/matches/{truth.match.code}/".*?</a>', page, re.DOTALL)[0]
    assert ("Rated" in row) == truth.rated
    assert ("Annulled" in row) == truth.match.annulled
    assert ("Practice from a position" in row) == truth.practice
    assert re.findall(r'class="winner">([\w-]+)', row) == [truth.names[s] for s in truth.winners]
    if truth.match.ending != "rules" and not truth.match.annulled:
        assert str(Ending(truth.match.ending).label) in row
    assert (f": {truth.leaver}" in row) >= truth.one_of_several_left
    return row


def recent(truth):
    page = Client().get("/recent/").text
    if truth.practice or truth.match.ending in ("aborted", "agreed", "stopped"):
        assert truth.match.code not in page
    else:
        spoken = re.findall(r"\((Won|Shared win)\)", row_is_right(truth, page))
        assert spoken == [LABELS[truth.counts_as[seat]] for seat in truth.winners]


def profiles(truth):
    for seat, client in truth.people:
        result = truth.counts_as[seat.number]
        response = client.get(seat.user.get_absolute_url())
        own = words(row_is_right(truth, response.text), r'class="match-outcome">(.*)')
        assert ("Practice" if truth.practice else LABELS[result]) in own
        if len(truth.ranks) > 2 and seat.rank and not truth.practice:
            assert (truth.place(seat.number) in own) == (seat.number not in truth.winners)
        changed = truth.rated and result != "none"
        assert bool(re.search(r"[+-]\d", own)) == changed
        assert Rating.objects.of(seat.user_id, "teatime").matches == changed
        assert response.context["played"] == (result != "none")


def tallies(truth):
    assert {
        (t.user_id, t.against, t.slug): (t.wins, t.shared, t.losses, t.streak, t.best_streak)
        for t in Tally.objects.all()
        if t.matches
    } == recount.tallies()


def filters(truth):
    for seat, _ in truth.people:
        fits = {f"result={name}": name == truth.counts_as[seat.number] for name in LABELS}
        fits |= {"result=annulled": truth.match.annulled}
        fits |= {"rated=yes": truth.rated, "rated=no": not truth.rated}
        for query, wanted in fits.items():
            form = SearchForm(QueryDict(query))
            assert form.is_valid()
            assert form.entries(seat.user, seat.user).exists() == wanted, query


def totals(truth):
    for seat, client in truth.people:
        page = client.get(reverse("history:matches", args=[seat.name])).text
        said, result = words(page, r'card totals"(.*?)</section>'), truth.counts_as[seat.number]
        counts = [int(result == name) for name in ("win", "shared", "loss")]
        assert ("Wins {} Shared wins {} Losses {}".format(*counts) in said) == (result != "none")
        assert ("neither a win nor a loss" in said) == (result == "none")
        gained = Rating.objects.of(seat.user_id, "teatime").points - START
        assert (f"Tea Time {gained:+d}" in said) == (truth.rated and result != "none")


def notices(truth):
    for seat, client in truth.people:
        page = words(client.get(reverse("notifications:list")).text, r"<main(.*)</main>")
        result = truth.counts_as[seat.number]
        told = not (truth.practice or truth.match.annulled)
        told &= (truth.match.ending, truth.match.leaver) != ("resigned", seat.number)
        assert ("annulled" in page) == truth.match.annulled
        assert bool(re.search("You (won|shared)", page)) == (told and result in ("win", "shared"))
        assert ("You lost" in page) == (told and result == "loss" and len(truth.ranks) == 2)
        assert ("with no result" in page) == (told and not truth.first)
        if told and seat.rank and len(truth.ranks) > 2 and seat.number not in truth.winners:
            assert truth.place(seat.number) in page
            truth.is_explained_in(page)


def staff_list(truth):
    seat = truth.people[0][0]
    moderator = client_of(User.objects.create_user("warden", is_moderator=True))
    page = moderator.get(reverse("moderation:matches", args=[seat.user_id])).text
    row = words(page, r'match-row">(.*?)</li>')
    assert ("Rated" in row, "Annulled" in row) == (truth.rated, truth.match.annulled)
    assert ("Won" in row) == (truth.counts_as[seat.number] == "win")
    assert ("Lost" in row) == (truth.counts_as[seat.number] == "loss" and len(truth.ranks) == 2)


def spreadsheet(truth):
    answers = {True: "yes", False: "no"}
    for seat, _ in truth.people:
        text = exports.csv_rows([truth.match], seat.user)
        [row] = csv.DictReader(text.splitlines(), exports.COLUMNS)
        wanted = {
            "ending": truth.match.ending,
            "rank": str(truth.ranks[seat.number] or ""),
            "counts_as": truth.counts_as[seat.number],
            "rated": answers[truth.rated],
            "annulled": answers[truth.match.annulled],
            "from_position": answers[truth.practice],
            "left_by": truth.leaver and f"'{truth.leaver}",
        }
        assert {name: row[name] for name in wanted} == wanted


def keys_are_right(truth, keys):
    match = truth.match
    assert (keys["ranks"], keys["counts_as"]) == (truth.ranks, truth.counts_as)
    ending = None if match.ending == "rules" else {"kind": match.ending, "seat": match.leaver}
    assert keys.get("ending") == ending
    assert keys.get("annulled", False) == match.annulled
    assert keys.get("from_position", False) == truth.practice


def records(truth):
    record = Client().get(f"/matches/{truth.match.code}/record.json").json()
    keys_are_right(truth, record)
    assert (record["rated"] and not record.get("annulled")) == truth.rated
    assert json.loads(exports.record_lines([truth.match], truth.people[0][0].user)) == record


def replays_and_reviews(truth):
    text = json.dumps(record_of(truth.match).to_json())
    upload = Client().post(reverse("replays:upload"), {"text": text}).url
    for url in (upload, f"/matches/{truth.match.code}/replay/"):
        page = Client().get(url, {"event": truth.match.event_count}).text
        truth.is_told_in(words(page, PROMPT))
        assert crowned(page) == truth.winners
        assert "to-move" not in page


def command(truth):
    record, run = record_of(truth.match), replay.Command("replay", ["-"])
    truth.is_told_in(" ".join(run.for_people(record)))
    line, end = run.for_programs(record), record.end()
    assert (line["over"], line["winners"]) == (end.over, end.winners)
    if truth.ending or truth.practice:
        keys_are_right(truth, line)
    else:
        assert list(line["winners"]) == truth.winners


PLACES = (
    *(board, recent, profiles, tallies, filters, totals, notices, staff_list),
    *(spreadsheet, records, replays_and_reviews, command),
)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("story", STORIES)
def test_every_place_shows_the_same_result(story, seats, time, monkeypatch):
    monkeypatch.setattr(playing, "chance", Random(seats))
    truth = Truth(Match.objects.get(code=STORIES[story](seats, time).code))
    assert truth.match.ending == story.split()[0]
    assert [seat.rank for seat in truth.match.seated] == truth.ranks
    for place in PLACES:
        place(truth)


def test_every_ending_has_a_story():
    assert {story.split()[0] for story in STORIES} == set(Ending.values)
