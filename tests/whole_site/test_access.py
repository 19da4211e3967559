"""Every route, as every role."""

from collections import defaultdict

from django.urls import resolve

from boardgames.lobby.models import Seek
from tests.playing import client_of
from tests.whole_site.routes import ANYTHING, ROLES, rows, views

STAFF = {"moderator", "administrator"}


def test_every_route_has_a_row():
    tried = {resolve(row.path.format_map(defaultdict(lambda: "1"))).route for row in rows()}
    assert {route for route, _view in views()} - tried == set()


def test_only_the_link_in_a_mail_is_posted_to_without_a_token():
    exempt = [route for route, view in views() if getattr(view, "csrf_exempt", False)]
    assert exempt == ["notifications/unsubscribe/<str:token>/"]


def test_each_role_gets_its_answer_and_sees_no_secret_of_anothers(asker):
    values = asker.values
    may_see = {
        "x-chat": {"owner", *STAFF},
        "x-hidden": {"owner", *STAFF},
        "x-comment": {"owner", *STAFF},
        "x-reason": {"owner", *STAFF},
        "x-appeal": {"owner", *STAFF},
        "x-answer": {"owner", *STAFF},
        "x-note": STAFF,
        "x-address": {"owner", "administrator"},
        values["unlisted"]: {"owner", *STAFF},
        "challenges you": {"owner"},
        values["invitation"]: {"administrator"},
    }
    wrong, seen = [], defaultdict(set)
    for row in rows():
        for role in ROLES:
            answer, due = asker.ask(role, row), row.answers[role]
            let_in = due == ANYTHING and answer.outcome != "in" and answer.status < 500
            if answer.outcome != due and not let_in:
                wrong.append(f"{row}: {role} got {answer.outcome}, not {due}")
            for secret, roles in may_see.items():
                if secret in answer.text and not _came_with(secret, row, values):
                    seen[secret].add(role)
                    if role not in roles:
                        wrong.append(f"{row}: {role} saw {secret}")
    assert not wrong, "\n".join(wrong)
    assert seen.keys() == may_see.keys()


def _came_with(secret, row, values):
    """A page may repeat its own address, and a challenge's table says what it is."""
    path = row.path.format_map(values)
    return secret in path or values["challenge"] in path


def test_nobody_else_can_give_up_a_place_in_the_queue(asker):
    for role in ("guest", "player", "moderator", "administrator", "owner"):
        assert Seek.objects.exists()
        client_of(asker.values[role]).post(f"/pairing/{asker.values['seek']}/leave/")
    assert not Seek.objects.exists()
