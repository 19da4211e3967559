"""The one limiter, in this process's memory and on a real Redis."""

import pytest
import redis
import time_machine
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from boardgames.history import exports
from boardgames.web import limits
from boardgames.web.refusals import TooMany
from tests.accounts.visiting import log_in, sign_up
from tests.playing import at_once, client_of, player
from tests.services.servers import Redis


@pytest.fixture(scope="module")
def redis_server():
    with Redis() as server:
        yield server


@pytest.fixture
def on_redis(settings, redis_server):
    backend = "boardgames.operations.cache.SharedCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": redis_server.url}}
    with redis.Redis.from_url(redis_server.url) as store:
        store.flushall()
        yield store


@pytest.fixture(params=["memory", "redis"])
def _either_cache(request):
    if request.param == "redis":
        request.getfixturevalue("on_redis")


def passes(count, *arguments):
    try:
        count(*arguments)
    except TooMany:
        return False
    return True


def use_up(key=7):
    for _ in range(10):
        limits.count("exports", key)


@pytest.mark.usefixtures("_either_cache")
def test_a_plain_key_is_refused_with_a_code_and_a_wait():
    use_up()
    with pytest.raises(TooMany) as refused:
        limits.count("exports", 7)
    assert (refused.value.code, refused.value.retry_after) == ("too_many_exports", 600)
    assert passes(limits.count, "exports", 8)
    assert passes(limits.count, "uploads", 7)


@pytest.mark.usefixtures("_either_cache")
def test_the_wait_is_enough_however_often_one_asks_meanwhile():
    with time_machine.travel(0, tick=False) as traveller:
        use_up()
        traveller.shift(599)
        assert not any(passes(limits.count, "exports", 7) for _ in range(20))
        traveller.shift(1)
        use_up()


@pytest.mark.usefixtures("_either_cache")
def test_of_many_at_once_no_more_pass_than_the_limit():
    passed = sum(at_once(*[lambda: passes(limits.count, "exports", 7)] * 16))
    # One that waits a second for the lock is refused, so a busy machine may leave some over.
    assert passed + sum(passes(limits.count, "exports", 7) for _ in range(10)) == 10


@pytest.mark.parametrize("command", range(1, 5))
def test_a_count_that_expires_between_two_commands_comes_back_with_an_expiry(
    on_redis, rf, monkeypatch, command
):
    request, sent, send = rf.get("/"), [], redis.Redis.execute_command
    request.user = AnonymousUser()
    exports.count(request)
    (key,) = on_redis.keys()

    def send_and_expire(client, *words, **options):
        answer = send(client, *words, **options)
        sent.append(words)
        if len(sent) == command:
            send(on_redis, "PEXPIRE", key, 0)
        return answer

    with monkeypatch.context() as patch:
        patch.setattr(redis.Redis, "execute_command", send_and_expire)
        exports.count(request)
    assert len(sent) >= command
    exports.count(request)
    assert on_redis.keys() == [key]
    assert 0 < on_redis.ttl(key) <= 600


@pytest.mark.parametrize(
    ("one", "other", "together"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("192.0.2.1", "192.0.2.2", False),
    ],
)
def test_gets_are_counted_by_their_network(rf, one, other, together):
    for _ in range(10):
        limits.count_request(rf.get("/", REMOTE_ADDR=one), "exports")
    assert passes(limits.count_request, rf.get("/", REMOTE_ADDR=other), "exports") != together


def test_a_misspelt_limit_is_an_error_and_not_a_free_pass():
    with pytest.raises(KeyError):
        limits.count("exprots", 7)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("action", "ask", "seconds"),
    [
        ("exports", lambda: Client().get(f"/players/{player('north')}/matches.csv"), 600),
        ("uploads", lambda: Client().post("/replays/"), 3600),
        ("data_downloads", lambda: client_of("north").post("/privacy/download/"), 3600),
        ("choices", lambda: client_of("north").post("/accounts/holiday/", {"days": 0}), 60),
        ("choices", lambda: client_of("north").post("/accounts/last-seen/hide/"), 60),
        ("choices", lambda: client_of("north").post("/news/1/dismiss/"), 60),
        ("choices", lambda: client_of("north").post("/notifications/push/topics/"), 60),
        ("guests", lambda: Client().post("/games/soluna/tables/", {"bot": 1}), 600),
        ("signup", lambda: sign_up(Client(), "Bruno"), 300),
        ("login_failed", lambda: log_in(Client(), "Bruno"), 300),
    ],
)
def test_a_429_says_when_to_come_back(settings, action, ask, seconds):
    settings.ACCOUNT_RATE_LIMITS = {action: "0/m/ip" if action == "signup" else "0/m/key"}
    answer = ask()
    assert (answer.status_code, answer["Retry-After"]) == (429, str(seconds))
