"""A small site with one of everything. Each of its texts is markup, tagged with its field."""

import json
from dataclasses import asdict, replace
from unittest.mock import patch

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.test import Client

from boardgames.accounts import guests
from boardgames.accounts.models import FOR_GOOD, Policy, User
from boardgames.administration import invitations
from boardgames.chat import talking
from boardgames.club.models import News
from boardgames.lobby import one_device, seeking, tables
from boardgames.matches.pace import Pace
from boardgames.matches.scene import version_of
from boardgames.matches.storage.records import record_of
from boardgames.moderation import appealing, cases, reporting, sanctioning, standing
from boardgames.moderation.models import Report
from boardgames.notifications.letters import unsubscribe_path
from boardgames.notifications.push import devices
from boardgames.privacy.deleting import delete_account
from boardgames.puzzles import mistakes, streaks
from boardgames.puzzles.models import Puzzle
from boardgames.replays import uploading
from boardgames.reviews.models import Judgement, Review, State
from boardgames.tokens import bot_accounts, issuing
from boardgames.tournaments import entering, organising, rounds
from games.registry import get_game
from games.review import judge, moves_of
from tests.notifications.push_service import Subscriber
from tests.playing import client_of, legal_moves, open_table, play_out, player, start

PASSWORD = "seven discs at dusk"
ADDRESS = '"<x-address>"@example.org'
NAMES = {
    "guest": "passer",
    "player": "east",
    "banned": "outcast",
    "moderator": "warden",
    "administrator": "chief",
    "owner": "north",
    "rival": "south",
    "colleague": "keeper",
}


def markup(field):
    return f"\"'><x-{field}>{{{{7|add:7}}}}"


def build():
    """Returns the values of the table's braces, and each role's cookies."""
    people = _people()
    Policy(
        name=markup("site"),
        notice=markup("notice"),
        conduct=markup("conduct"),
        watched_words=markup("word"),
    ).save()
    cookies = {role: _log_in(user) for role, user in people.items()} | {"visitor": {}}
    owner = people["owner"]
    values = {f"{role}_id": user.pk for role, user in people.items()} | NAMES
    values |= _accounts(people) | _matches(owner, people["rival"])
    values |= _club(owner)
    values |= _tournaments(owner, people["rival"])
    values |= _puzzles(owner) | _quarrel(people, values["playing"])
    return {name: str(value) for name, value in values.items()}, cookies


def _people():
    flags = {
        "guest": {"is_guest": True, "password": None},
        "moderator": {"is_moderator": True},
        "colleague": {"is_moderator": True},
        "administrator": {"is_staff": True, "is_superuser": True},
    }
    return {
        role: User.objects.create_user(name, **{"password": PASSWORD, **flags.get(role, {})})
        for role, name in NAMES.items()
    }


def _log_in(user):
    """By password, as some pages ask how lately it was given."""
    client = client_of(user) if user.is_guest else Client()
    if not user.is_guest:
        client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    return {name: cookie.value for name, cookie in client.cookies.items()}


def _accounts(people):
    owner, gone = people["owner"], player("gone")
    delete_account(gone)
    address = EmailAddress.objects.create(user=owner, email=ADDRESS, verified=True, primary=True)
    unconfirmed = EmailAddress.objects.create(user=people["rival"], email="south@example.org")
    TOTP.activate(owner, "A" * 32)
    RecoveryCodes.activate(owner)
    issuing.issue(owner, markup("token"))
    return {
        "token": owner.tokens.get().pk,
        "own_bot": bot_accounts.make(owner, "north-bot")[0].pk,
        "password": PASSWORD,
        "deleted": gone.pk,
        "address_id": address.pk,
        "confirmation": EmailConfirmationHMAC(unconfirmed).key,
        "reset_user": user_pk_to_url_str(owner),
        "guest_key": guests.key_of(people["guest"]),
        "unsubscribe": unsubscribe_path(owner.pk).split("/")[-2],
        "invitation": invitations.issue(people["administrator"], 5, 5).key,
    }


def _matches(owner, rival):
    game = get_game("soluna")
    playing = start("yellowhouse", pace=Pace(days=1))
    unlisted = play_out(start(listed=False))
    with patch("boardgames.matches.playing.chance.randrange", return_value=0):
        practice = open_table(listed=False, bots=(1,))
    return {
        "game": game.slug,
        "playing": playing.code,
        "playing_id": playing.pk,
        "move": legal_moves(playing, 0)[0],
        "version": version_of(playing, 0),
        "unlisted": unlisted.code,
        "practice": practice.code,
        "waiting": open_table().code,
        "challenge": tables.open_table(game, rival, tables.Terms(listed=False), [owner]).code,
        "seek": seeking.enter(game, owner, Pace(days=1)).pk,
    }


def _club(owner):
    devices.site_key()
    terms = tables.Terms(names=(markup("given"), "Ben"))
    return {
        "news": News.objects.create(title=markup("title"), text=markup("news")).pk,
        "device": one_device.start(get_game("yellowhouse"), owner, terms).code,
        **Subscriber().keys,
    }


def _tournaments(owner, rival):
    """The owner runs and plays in both. One has its first round drafted, and one is under way."""
    terms = {"name": markup("event"), "slugs": ["teatime"], "pace_text": "1d", "real_boards": True}
    coming, running = (organising.create(owner, terms) for _ in range(2))
    for event in (coming, running):
        for entrant in (owner, rival):
            entering.join(event.code, entrant)
    entering.enter_by_name(coming.code, owner, markup("entrant"))
    rounds.preview(coming.code, owner)
    rounds.start(running.code, owner)
    rounds.advance(running.code)
    return {
        "event": coming.code,
        "running": running.code,
        "own_entry": coming.entrants.get(user=owner).pk,
        "rivals_entry": coming.entrants.get(user=rival).pk,
    }


def _puzzles(owner):
    with (
        patch("games.soluna.rules.throw", lambda _: tuple("SSSSMMMTTTCC")),
        patch("boardgames.matches.playing.chance.randrange", return_value=0),
    ):
        over = play_out(start())
    record = record_of(over)
    review, _ = Review.objects.update_or_create(match=over, defaults={"state": State.DONE})
    for judged in moves_of(record):
        fields = asdict(judge(*judged))
        Judgement.objects.create(review=review, **{**fields, "better": fields["better"] or ""})
    event = mistakes.latest(owner)[0].event
    own = mistakes.puzzle_of(owner, over.code, event)
    kept = ("slug", "snapshot", "snapshot_format", "seat", "solutions")
    position = {name: getattr(own, name) for name in kept}
    named = replace(record, players=(markup("upload"), "south"), events=record.events[:3])
    return {
        "over": over.code,
        "mistake": event,
        "mistake_puzzle": own.pk,
        "puzzle": Puzzle.objects.create(**position, grade=1, day=streaks.today()).pk,
        "record": json.dumps(named.to_json()),
        "upload": uploading.keep(named).key,
    }


def _quarrel(people, code):
    owner, rival, judge = people["owner"], people["rival"], people["colleague"]
    said = talking.say(code, rival, f"{markup('chat')} {markup('word')}")
    hidden = talking.say(code, owner, markup("hidden"))
    reporting.report(rival, owner, "spam", reporting.Subject([owner]), "")
    cases.close(judge, owner, markup("note"), last_read=Report.objects.last().pk)
    reporting.report(
        owner, rival, "abuse", reporting.about_message(owner, said.pk), markup("comment")
    )
    sanctioning.impose(judge, people["banned"], "ban", markup("ban"), until=FOR_GOOD)
    warning = sanctioning.impose(judge, owner, "warn", markup("reason"))
    hiding = sanctioning.impose(judge, owner, "hide", "Rude.", message=hidden)
    answered = appealing.appeal(sanctioning.impose(judge, owner, "warn", "Again."), "No.")
    appealing.decide(people["moderator"], answered, markup("answer"), granted=False)
    sanctioning.undo(judge, sanctioning.impose(judge, owner, "warn", "Oops."), markup("undo"))
    standing.mark_seen(owner, list(owner.sanctions.values_list("pk", flat=True)))
    return {
        "message": said.pk,
        "report": Report.objects.last().pk,
        "warning": warning.pk,
        "appeal": appealing.appeal(hiding, markup("appeal")).pk,
    }
