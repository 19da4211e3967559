import logging

import pytest

from boardgames.operations.logs import DiscreetFormatter, Unrepeated

KEY = "k3y5ecretk3y5ecret"


def record(message, *args, **fields):
    return logging.makeLogRecord({"msg": message, "args": args, **fields})


def logged(message, *args):
    return DiscreetFormatter().format(record(message, *args))


@pytest.mark.parametrize(
    "text",
    [
        f"/setup/{KEY}/",
        f"/setup/{KEY}",
        f"/accounts/guest/7/{KEY}/",
        f"/invitation/{KEY}/",
        f"/notifications/unsubscribe/7:{KEY}/",
        f"/accounts/password/reset/key/7-{KEY}/",
        f"/accounts/confirm-email/Nw:{KEY}/",
        f"/accounts/login/?next=/setup/{KEY}/",
        f"<WebSocketProtocol path=b'/ws/matches/{KEY}/'>",
        f"<WebRequest method=GET uri=/replays/{KEY}/ clientproto=HTTP/1.1>",
        f"https://games.test/matches/{KEY}/ does not match",
        f"postgres://me:{KEY}@db.test/games",
        f"redis://:a@{KEY}@redis.test",
        f"unix:///run/redis.sock?password={KEY}",
        f"host=db.test password={KEY}",
    ],
)
def test_no_private_link_or_password_is_logged(text):
    assert KEY[4:] not in logged("Failed: %s", text)


@pytest.mark.parametrize(
    "text", ["/players/northerner/matches/", "/games/yellowhouse/", 'File "/opt/site/views.py"']
)
def test_public_paths_and_files_are_logged_whole(text):
    assert logged(text) == text


@pytest.mark.django_db
def test_an_error_is_logged_with_its_traceback_and_its_route(client, monkeypatch):
    monkeypatch.setattr("boardgames.operations.first_administrator.is_open", lambda token: 1 / 0)
    (handler,) = [one for one in logging.getLogger().handlers if one.name == "stderr"]
    lines = []
    monkeypatch.setattr(handler, "emit", lambda entry: lines.append(handler.format(entry)))
    client.raise_request_exception = False
    assert client.get(f"/setup/{KEY}/").status_code == 500
    (line,) = lines
    assert "Internal Server Error: /setup/k3y5.../\nTraceback" in line
    assert line.endswith("ZeroDivisionError: division by zero")


def test_a_line_is_logged_once_a_minute_with_its_count():
    unrepeated = Unrepeated()
    records = [record("%s is away", "Redis", created=1000 + second) for second in range(61)]
    passed = [DiscreetFormatter().format(one) for one in records if unrepeated.filter(one)]
    assert passed == ["Redis is away", "Redis is away (and 59 times since this was last logged)"]
    assert unrepeated.filter(record("%s is away", "PostgreSQL", created=1060))
