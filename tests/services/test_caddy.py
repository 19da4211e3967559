"""The Caddyfile, with real Caddy on loopback. It signs its own certificate."""

import re
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.api.stream.client import new_token, next_line, opening, streaming
from tests.services.clients import Client, next_board
from tests.services.servers import Server, free_port, program
from tests.site import ROOT, Site

ON_LOOPBACK = """{{
admin off
local_certs
skip_install_trust
ocsp_stapling off
default_bind 127.0.0.1
http_port {http}
https_port {https}
storage file_system {folder}/storage
"""


class Caddy(Server):
    def __init__(self):
        caddy = program("caddy", "caddy")
        super().__init__()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = self.folder / "storage/pki/authorities/local/root.crt"
        places = [f"{name}={self.folder}" for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")]
        self.command = ["env", "DOMAIN=127.0.0.1", *places, caddy, "run", "--config", "Caddyfile"]

    def configure(self, site):
        text = (ROOT / "Caddyfile").read_text("utf-8")
        assert text.startswith("{\n")
        assert text.count("site:8000") == 1
        own = ON_LOOPBACK.format(http=free_port(), https=self.port, folder=self.folder)
        text = own + text.removeprefix("{\n").replace("site:8000", f"127.0.0.1:{site.port}")
        (self.folder / "Caddyfile").write_text(text)

    def answers(self):
        return "certificate obtained" in self.log.read_text() and super().answers()


@pytest.fixture
def proxied(tmp_path):
    with closing(Caddy()) as caddy:
        site = Site(tmp_path, BOARDGAMES_URL=caddy.url, BOARDGAMES_TRUSTED_PROXIES="127.0.0.1")
        site.start()
        try:
            caddy.configure(site)
            caddy.start()
            yield SimpleNamespace(nginx=caddy, site=site)
        finally:
            site.kill()


def test_a_move_crosses_caddy_and_no_private_link_is_logged(proxied):
    north, south = Client(proxied, "north"), Client(proxied, "south")
    assert "max-age" in north.response.getheader("Strict-Transport-Security")
    table = north.post("/games/soluna/tables/").location
    south.post(f"{table}join/")
    mover, other = (north, south) if north.get(table).moves else (south, north)
    board = mover.get(table)
    token = new_token(other)
    with other.socket(table) as socket, streaming(proxied.nginx.port, token, other.tls) as stream:
        assert not opening(stream)[0]["match"]["legal"]
        mover.post(f"{table}move/", move=board.moves[0], version=board.version)
        assert "Your turn" in str(next_board(socket))
        assert next_line(stream)["match"]["legal"]

    proxied.site.stop()
    assert north.get("/accounts/guest/7/private-key/").status == 502
    proxied.nginx.stop()
    assert "private-key" not in proxied.nginx.log.read_text()


def test_the_three_files_agree():
    image, compose = ((ROOT / name).read_text("utf-8") for name in ("Dockerfile", "compose.yaml"))
    (port,) = re.findall(r"^EXPOSE (\d+)", image, re.MULTILINE)
    (volume,) = re.findall(r"^VOLUME (\S+)", image, re.MULTILINE)
    assert f"site:{port}" in (ROOT / "Caddyfile").read_text("utf-8")
    assert f"BOARDGAMES_DATA_DIR={volume}" in image
    assert f"- data:{volume}" in compose
