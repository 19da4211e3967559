"""Every route that takes a POST says whom it tells, in audiences.py, and is held to that."""

import re
from html import unescape
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl

import pytest
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.matches import calls
from boardgames.matches.models import Match, Seat
from boardgames.notifications import turns
from boardgames.realtime import broadcast
from tests.notifications.telling import visit
from tests.whole_site.asking import undone
from tests.whole_site.audiences import AUDIENCES
from tests.whole_site.test_repeats import form_of, posts
from tests.whole_site.world import NAMES

pytestmark = pytest.mark.one_database

CASES = [
    (name, case) for name, cases in AUDIENCES.items() if isinstance(cases, list) for case in cases
]


@pytest.fixture
def pushed(monkeypatch):
    """The topics on which open pages have been told something."""
    topics = set()
    monkeypatch.setattr(broadcast, "after_commit", lambda topic, *_: topics.add(topic))
    return topics


def view_of(asker, row):
    return resolve(row.path.format_map(asker.values)).view_name


def browser_of(asker, role):
    client = Client()
    client.cookies = SimpleCookie(asker.cookies[role])
    return client


def words_in(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def seen_elsewhere(asker, role):
    """The call bar, and the notices that are new. Looking marks them as read."""
    answer = browser_of(asker, role).get("/notifications/", follow=True)
    page = answer.text
    if answer.redirect_chain:  # A sanction takes the place of any page.
        return words_in(page)
    notices = [item for item in re.findall(r"<li>.*?</li>", page, re.S) if ">New<" in item]
    return words_in(" ".join([*re.findall(r'<a class="call .*?</a>', page, re.S), *notices]))


def scene_for(asker, case):
    values = dict(asker.values)
    # Or an older match would have the call bar.
    Seat.objects.exclude(match__started_at=None).update(shown=True)
    if table := case.given(values):
        values["table"] = table.code
    address, _, form = case.post.partition(" ")
    fields = {name: value.format_map(values) for name, value in parse_qsl(form)}
    return address.format_map(values), fields


def send(asker, name, case, address, fields):
    answer = browser_of(asker, case.actor).post(address, fields)
    assert (answer.status_code < 400, answer.resolver_match.view_name) == (True, name), case.post


def test_every_route_that_takes_a_post_says_whom_it_tells(asker):
    """test_repeats.py sees to it that each such route has a row in routes.txt."""
    views = {view_of(asker, row) for row in posts()}
    silent, unknown = views - set(AUDIENCES), set(AUDIENCES) - views
    assert not silent, "Say in audiences.py whom these tell, or why nobody."
    assert not unknown, "These take no POST."
    assert all(AUDIENCES.values())
    assert all(case.elsewhere or case.at_the_board for _, case in CASES)


def test_those_who_are_named_are_told_on_another_page(asker, time, pushed):
    wrong = []
    for name, case in CASES:
        with undone():
            request = scene_for(asker, case)
            for role, words in case.elsewhere.items():
                seen_elsewhere(asker, role)
                if words in seen_elsewhere(asker, role):
                    wrong.append(f"{case.post}: {role} saw {words!r} beforehand")
            pushed.clear()
            send(asker, name, case, *request)
            if case.after_seconds:
                time.passes_with_the_worker(case.after_seconds)
                turns.sweep(timezone.now())
            for role, words in case.elsewhere.items():
                if broadcast.player_topic(asker.values[f"{role}_id"]) not in pushed:
                    wrong.append(f"{case.post}: the open pages of {role} heard nothing")
                if words not in (seen := seen_elsewhere(asker, role)):
                    wrong.append(f"{case.post}: {role} saw no {words!r} in {seen!r}")
    assert not wrong, "\n".join(wrong)


def test_those_who_are_named_are_told_at_the_board(asker, pushed):
    wrong = []
    for name, case in (pair for pair in CASES if pair[1].at_the_board):
        with undone():
            address, fields = scene_for(asker, case)
            code = resolve(address).kwargs.get("code", asker.values["playing"])

            def shows(role, words, code=code):
                return words in words_in(browser_of(asker, role).get(f"/matches/{code}/").text)

            for role, words in case.at_the_board.items():
                visit(User.objects.get(username=NAMES[role]), code, minutes=1)
                if shows(role, words):
                    wrong.append(f"{case.post}: {role} saw {words!r} beforehand")
            pushed.clear()
            send(asker, name, case, address, fields)
            if broadcast.match_topic(code) not in pushed:
                wrong.append(f"{case.post}: its open boards heard nothing")
            for role, words in case.at_the_board.items():
                if not shows(role, words):
                    wrong.append(f"{case.post}: {role} saw no {words!r}")
    assert not wrong, "\n".join(wrong)


def affairs():
    """Of each player who is not staff: their account, their matches, and what they were told."""
    found = {}
    for role in ("guest", "player", "owner", "rival"):
        if user := User.objects.filter(username=NAMES[role]).first():
            matches = Match.objects.filter(seats__user=user) | Match.objects.filter(invited=user)
            found[role] = (
                User.objects.filter(pk=user.pk).values().get(),
                set(matches.values_list("pk", "revision")),
                set(user.sanctions.values_list("pk", "undone_at")),
                set(user.notifications.values_list("pk")),
                calls.of(user),
            )
    return found


def test_a_route_that_tells_nobody_changes_nothing_for_another_player(asker):
    wrong, before = [], affairs()
    for row in posts():
        if isinstance(AUDIENCES.get(view_of(asker, row)), str):
            with undone():
                form_of(asker, row, row.insider).send()
                after = affairs()
            # A password or a mailed link makes its sender that player.
            as_rival = "login" in row.form or "{confirmation}" in row.path
            own = "rival" if as_rival else row.insider
            changed = [role for role in before if role != own and before[role] != after.get(role)]
            wrong += [f"{row} changed something for {role}" for role in changed]
    assert not wrong, "\n".join(wrong)
