"""Where a bot account may sit, and whom it may reach."""

from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.accounts import blocks
from boardgames.accounts.models import Policy
from boardgames.lobby import blocking, challenges, clearing, seeking, tables
from boardgames.matches import presence, starting
from boardgames.matches.changing import locked
from boardgames.matches.models import Match, Origin, Presence, Seat, Status
from boardgames.matches.pace import Pace
from boardgames.matches.starting import Rights, Terms
from boardgames.privacy.deleting import delete_account
from boardgames.tokens import issuing
from boardgames.tokens.models import Token
from boardgames.web.refusals import Refusal
from games.registry import get_game
from tests.playing import bot_account, client_of, fresh, open_table, player

pytestmark = pytest.mark.django_db

GAME = get_game("soluna")
LIVE = Pace(180, 2)


@pytest.fixture
def robby():
    return bot_account()


def refusal(act, *arguments, **options):
    with pytest.raises(Refusal) as raised:
        act(*arguments, **options)
    return raised.value.code


def challenge(host, opponent, **terms):
    return challenges.challenge(GAME, host, opponent, Terms(**terms))


@pytest.mark.parametrize(
    ("terms", "code"),
    [({"rated": True}, "closed_to_programs"), ({"lowest_rating": 1000}, "rating_needed")],
)
def test_a_bot_neither_opens_nor_joins_a_table_about_ratings(robby, terms, code):
    assert refusal(open_table, host="robby", **terms) == code
    table = open_table(**terms)
    assert refusal(tables.join, table.code, robby) == code
    with locked(table.code) as match:
        assert refusal(starting.fill, match, Seat(user=robby)) == code
    assert not robby.seats.exists()


def test_a_rated_challenge_is_refused_in_both_directions(robby):
    north = player("north")
    assert refusal(challenge, north, robby, rated=True) == "closed_to_programs"
    assert refusal(challenge, robby, north, rated=True) == "closed_to_programs"
    assert not Match.objects.exists()


def test_a_bot_sits_only_in_an_event_that_admits_bots(robby):
    arguments = GAME, {0: player("north"), 1: robby}, Terms()
    assert refusal(starting.start, *arguments, origin=Origin.TOURNAMENT) == "closed_to_programs"
    rights = Rights(event_admits_bots=True)
    match = starting.start(*arguments, origin=Origin.TOURNAMENT, rights=rights)
    assert match.status == Status.PLAYING
    assert not match.is_practice


def test_a_bot_stays_out_of_quick_pairing(robby):
    assert refusal(seeking.enter, GAME, robby, LIVE) == "closed_to_programs"
    pair = [player("north"), robby]
    assert refusal(tables.start_between, GAME, pair, Terms()) == "closed_to_programs"


def test_no_bot_is_challenged_while_programs_are_off(robby):
    Policy(api_allowed=False).save()
    assert refusal(challenge, player("north"), robby) == "api_off"


def test_a_block_of_the_owner_holds_for_their_bots(robby):
    north, own = player("north"), bot_account("helper", "north")
    waiting = challenge(robby, north)
    blocking.block(north, robby.owner)
    assert fresh(waiting).status == Status.CANCELLED
    assert refusal(challenge, robby, north) == "player_unavailable"
    assert refusal(challenge, robby, own) == "player_unavailable"
    assert refusal(challenge, north, robby) == "you_block_them"
    later = bot_account("later")
    assert refusal(tables.join, open_table().code, later) == "no_seat_available"
    blocking.unblock(north, robby.owner)
    assert challenge(robby, north)


def test_a_block_of_a_bot_spares_its_owner_and_their_other_bots(robby):
    bot_account("sibling")
    blocking.block(player("north"), robby)
    assert blocks.parted_from(player("north").pk) == {robby.pk}
    assert refusal(blocking.block, robby.owner, robby) == "yourself"


def test_an_owner_and_their_bots_share_the_limit_on_challenging_one_person(robby):
    north = player("north")
    for _ in range(challenges.MAX_AN_HOUR):
        challenge(robby, north)
    for host in (robby, robby.owner, bot_account("sibling")):
        assert refusal(challenge, host, north) == "too_many_challenges"
    assert challenge(bot_account("stranger", "south"), north)


def test_deleting_a_bot_does_not_renew_its_owners_challenges(robby):
    north = player("north")
    for _ in range(challenges.MAX_AN_HOUR):
        challenge(robby, north)
    delete_account(robby)
    assert refusal(challenge, bot_account("successor"), north) == "too_many_challenges"
    assert "maker" not in client_of("north").get(north.invitations.first().get_absolute_url()).text


def test_the_table_of_a_program_stays_open_while_it_polls(robby):
    table, later = open_table(host="robby", pace=LIVE), timezone.now() + timedelta(minutes=10)
    issuing.issue(robby, "laptop")
    Token.objects.update(last_used_at=later - timedelta(seconds=70))
    clearing.cancel_forsaken(later)
    assert fresh(table).status == Status.WAITING
    clearing.cancel_forsaken(later + timedelta(minutes=1))
    assert fresh(table).status == Status.CANCELLED


@pytest.mark.parametrize("page", [None, presence.LOBBY, "table"])
def test_a_program_keeps_no_rated_table_open_for_its_person(page):
    rated, casual = open_table(pace=LIVE, rated=True), open_table(pace=LIVE)
    later = timezone.now() + timedelta(minutes=10)
    issuing.issue(rated.host, "laptop")
    Token.objects.update(last_used_at=later)
    for place in filter(None, [presence.STREAM, rated.code if page == "table" else page]):
        Presence.objects.create(user=rated.host, place=place, until=later)
    clearing.cancel_forsaken(later)
    assert fresh(casual).status == Status.WAITING
    assert fresh(rated).status == (Status.WAITING if page else Status.CANCELLED)


def test_a_bot_keeps_its_other_live_tables_when_one_starts(
    robby, django_capture_on_commit_callbacks
):
    first, second = (open_table(host="robby", pace=LIVE) for _ in range(2))
    persons = open_table(pace=LIVE)
    with django_capture_on_commit_callbacks(execute=True):
        tables.join(first.code, player("north"))
    assert (fresh(second).status, fresh(persons).status) == (Status.WAITING, Status.CANCELLED)
