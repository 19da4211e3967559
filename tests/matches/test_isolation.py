"""What fails beside a match's change harms neither it nor the others, and is not lost."""

from contextlib import contextmanager, suppress

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from boardgames.accounts import guests
from boardgames.accounts.models import FOR_GOOD, User
from boardgames.history.models import Entry
from boardgames.lobby import due as lobby_due
from boardgames.lobby import rematches, tables, withdrawing
from boardgames.matches import due, filing, finishing, signals, starting
from boardgames.matches.changing import locked, publish
from boardgames.matches.models import FollowUp, Match, Origin
from boardgames.matches.starting import Rights, Terms
from boardgames.moderation import sanctioning
from boardgames.notifications.models import Notification
from boardgames.web.refusals import Invalid
from boardgames.web.transactions import writing
from games.registry import get_game
from tests.playing import fresh, open_table, player, resign_unfiled, start

pytestmark = pytest.mark.django_db


@contextmanager
def connected(signal, receiver):
    signal.connect(receiver)
    try:
        yield
    finally:
        signal.disconnect(receiver)


def ban(name):
    warden = User.objects.create_user("warden", is_moderator=True)
    sanctioning.impose(warden, player(name), "ban", "Rude.", until=FOR_GOOD)


@pytest.mark.django_db(transaction=True)
def test_a_receiver_whose_row_fails_at_the_commit_delays_only_itself():
    def dangle(**kwargs):
        Notification.objects.create(user_id=99_999, kind="x", key="y")

    match = start()
    with connected(signals.match_finished, dangle):
        finishing.resign(match.code, player("north"))
        rematches.ask(match.code, player("north"))
    assert Entry.objects.filter(match=match).exists()
    assert list(FollowUp.objects.values_list("failures", "error")) == [(1, "IntegrityError")]


def test_a_match_that_cannot_be_filed_holds_up_no_other(monkeypatch):
    broken, sound = start(), start(names=("east", "west"))
    resign_unfiled(broken, "north")
    resign_unfiled(sound, "east")
    monkeypatch.setattr(filing, "locked", lambda code: locked(code.replace(broken.code, "")))
    due.file_endings(timezone.now())
    assert (fresh(broken).unfiled, fresh(sound).unfiled) == (True, False)


@pytest.mark.django_db(transaction=True)
def test_a_receiver_whose_commit_hook_fails_harms_nothing_else():
    def hook(**kwargs):
        transaction.on_commit(lambda: 1 / 0)

    table = open_table()
    with connected(signals.match_started, hook):
        assert tables.join(table.code, player("south")).status == "playing"


def test_no_match_is_stored_with_a_bot_that_was_not_asked_to_move():
    def refuse_thoughts(execute, sql, *rest):
        if sql.startswith("INSERT") and "bots_" in sql:
            raise OperationalError
        return execute(sql, *rest)

    game, players = get_game("soluna"), {0: player("north")}
    with connection.execute_wrapper(refuse_thoughts), pytest.raises(OperationalError):
        starting.start(game, players, Terms(bots=(1,)), origin=Origin.LINK, opener=1)
    assert not Match.objects.exists()


def test_a_ban_that_is_rolled_back_forfeits_nothing():
    match = start()
    with writing(), suppress(KeyError), writing():
        ban("north")
        raise KeyError
    assert fresh(match).status == "playing"


def test_the_worker_forfeits_what_a_ban_failed_to(monkeypatch):
    match = start()
    with monkeypatch.context() as patch:
        patch.setattr(withdrawing, "from_tables", lambda player: 1 / 0)
        ban("north")
    assert fresh(match).status == "playing"
    lobby_due.withdraw_the_shut_out(timezone.now())
    assert fresh(match).ending == "forfeited"


def test_a_change_to_a_locked_seat_is_stored():
    match = start()
    with locked(match.code) as held:
        held.seated[0].walked_away = True
    assert fresh(match).seated[0].walked_away


def test_a_lock_within_a_lock_loses_neither_change():
    match = start()
    with locked(match.code) as held:
        finishing.vote_to_cancel(match.code, player("north"), agree=True)
        held.cancel_votes.append(1)
        publish(held)
    assert (fresh(match).cancel_votes, fresh(match).revision) == ([0, 1], match.revision + 2)


def test_an_inner_block_that_fails_undoes_only_its_own_change():
    match = start()
    with locked(match.code) as held:
        held.cancel_votes = [0]
        with suppress(KeyError), locked(match.code) as inner:
            inner.takebacks = 9
            raise KeyError
    assert (fresh(match).cancel_votes, fresh(match).takebacks) == ([0], 0)


@pytest.mark.parametrize(
    ("seats", "terms", "opener", "code"),
    [
        ({0: "north"}, Terms(seats=9), None, "bad_terms"),
        ({0: "north"}, Terms(options={"colour": 1}), None, "bad_terms"),
        ({0: "north"}, Terms(), 5, "bad_terms"),
        ({0: "north"}, Terms(bots=(99,)), None, "no_such_bot"),
        ({0: "north"}, Terms(bots=(0,)), None, "no_such_bot"),
        ({0: "north"}, Terms(bots=(1, 1)), None, "bad_seating"),
        ({0: "north", 1: "north"}, Terms(), None, "bad_seating"),
        ({2: "north"}, Terms(), None, "bad_seating"),
    ],
)
def test_impossible_terms_are_refused_without_a_form(seats, terms, opener, code):
    players = {number: player(name) for number, name in seats.items()}
    with pytest.raises(Invalid) as refusal:
        starting.start(get_game("soluna"), players, terms, origin=Origin.TABLE, opener=opener)
    assert refusal.value.code == code


def test_a_rematch_keeps_the_rights_of_its_match():
    players, rights = {0: player("north"), 1: player("south")}, Rights(may_cancel=False)
    match = starting.start(get_game("soluna"), players, Terms(), origin=Origin.TABLE, rights=rights)
    finishing.resign(match.code, player("north"))
    rematches.ask(match.code, player("north"))
    assert Rights.of(fresh(match).rematch) == rights


def test_logging_in_is_no_way_past_the_limit_on_tables():
    guest = User.objects.create_user("visitor", is_guest=True)
    for _ in range(11):
        open_table(host="visitor")
        open_table()
    guests.merge(guest, player("north"))
    assert player("north").seats.count() == starting.MAX_OPEN_TABLES
