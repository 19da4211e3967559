"""Players and matches for tests that run in this process."""

import re
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier
from unittest.mock import patch

from django.db import connection
from django.test import Client

from boardgames.accounts.models import User
from boardgames.lobby import tables
from boardgames.matches import filing, finishing, playing
from boardgames.matches.models import Match, Status
from boardgames.matches.scene import version_of
from boardgames.matches.storage import snapshots
from boardgames.web.refusals import Refusal
from games.registry import get_game

NAMES = ("north", "south", "east", "west")
HTMX = {"HX-Request": "true"}


def player(name):
    return User.objects.named(name).first() or User.objects.create_user(name)


def bot_account(name="robby", owner="maker"):
    found = User.objects.named(name).first()
    return found or User.objects.create_user(name, is_bot=True, owner=player(owner))


def client_of(user):
    client = Client()
    client.force_login(player(user) if isinstance(user, str) else user)
    return client


def open_table(slug="soluna", host="north", **terms):
    return tables.open_table(get_game(slug), player(host), tables.Terms(**terms))


def start(slug="soluna", seats=2, names=NAMES, **terms):
    match = open_table(slug, names[0], seats=seats, **terms)
    for name in names[1:seats]:
        tables.join(match.code, player(name))
    return fresh(match)


def fresh(match):
    return Match.objects.get(pk=match.pk)


def legal_moves(match, seat):
    return snapshots.position_of(match).legal_moves(seat)


def move(match, text=None, seat=None, random=None):
    """Play a move, by default a legal one of the first seat to move. Returns the match anew."""
    seat = match.to_move[0] if seat is None else seat
    text = text or (random or Random(0)).choice(legal_moves(match, seat))
    playing.play(match.code, match.seated[seat].user, text, version_of(match, seat))
    return fresh(match)


def play_out(match, seed=0):
    random = Random(seed)
    while match.status == Status.PLAYING:
        match = move(match, random=random)
    return match


def resign_unfiled(match, name):
    """As if the process had died just after the ending was stored."""
    with patch.object(filing, "file_away"):
        return finishing.resign(match.code, player(name))


def version_in(response):
    return re.search(r'name="version" value="([^"]*)"', response.text)[1]


def at_once(*actions):
    """Run each in a thread, at the same moment. Returns what each returned, or its refusal."""
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
