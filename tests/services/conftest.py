"""One cluster for the whole package, since a start is slow. Each test has players of its own."""

import re
from contextlib import ExitStack

import pytest

from tests.services.servers import HAS_IPV6, Nginx, PostgreSQL, Redis, free_port
from tests.site import ROOT, Cluster


def documented_configuration(nginx, webs):
    """The operator's page's, with this test's addresses and certificate."""
    page = (ROOT / "docs/operators/operating.md").read_text("utf-8")
    (text,) = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
    live = "/etc/letsencrypt/live/games.example.org"
    for documented, here in {
        "server 127.0.0.1:8000;": " ".join(f"server 127.0.0.1:{web.port};" for web in webs),
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{nginx.port} ",
        "listen [::]:80;": f"listen [::1]:{free_port()};" if HAS_IPV6 else "",
        "listen [::]:443 ssl http2;": f"listen [::1]:{nginx.port} ssl http2;" if HAS_IPV6 else "",
        f"{live}/fullchain.pem": str(nginx.certificate),
        f"{live}/privkey.pem": str(nginx.key),
    }.items():
        assert documented in text
        text = text.replace(documented, here)
    return text


@pytest.fixture(scope="package")
def _cluster(tmp_path_factory):
    with ExitStack() as stack:
        postgresql, redis = stack.enter_context(PostgreSQL(durable=False)), Redis()
        stack.enter_context(redis)
        nginx = Nginx()
        stack.callback(nginx.close)
        cluster = Cluster(
            tmp_path_factory.mktemp("cluster"),
            workers=2,
            DJANGO_SETTINGS_MODULE="tests.services.settings",
            DATABASE_URL=postgresql.create_database(),
            REDIS_URL=redis.url,
            BOARDGAMES_URL=nginx.url,
            BOARDGAMES_TRUSTED_PROXIES="127.0.0.1",
        )
        stack.enter_context(cluster)
        nginx.configure(documented_configuration(nginx, cluster.webs))
        nginx.start()
        cluster.postgresql, cluster.redis, cluster.nginx = postgresql, redis, nginx
        yield cluster


@pytest.fixture
def cluster(_cluster):
    yield _cluster
    print(_cluster.output)  # pytest shows it beside a failure.
    assert "Traceback" not in _cluster.output
