"""The nginx file and the systemd unit of docs/operators/operating.md."""

import re
import ssl
from contextlib import closing
from http.client import HTTPSConnection
from types import SimpleNamespace

from tests.services.conftest import documented_configuration
from tests.services.servers import HAS_IPV6, Nginx, free_port
from tests.site import ROOT


def test_nginx_answers_on_each_address_and_logs_no_link_while_the_site_is_down():
    with closing(Nginx()) as nginx:
        nginx.configure(documented_configuration(nginx, [SimpleNamespace(port=free_port())]))
        nginx.start()
        trusting = ssl.create_default_context(cafile=nginx.certificate)
        trusting.check_hostname = False
        for host in ["127.0.0.1", "::1"] if HAS_IPV6 else ["127.0.0.1"]:
            with closing(HTTPSConnection(host, nginx.port, timeout=30, context=trusting)) as client:
                client.request("GET", "/accounts/guest/7/private-key/")
                assert client.getresponse().status == 502
        nginx.stop()
        assert "private-key" not in nginx.log.read_text()


def test_the_unit_has_a_home_that_it_does_not_hide_from_itself():
    page = (ROOT / "docs/operators/operating.md").read_text("utf-8")
    (state,) = re.findall(r"^StateDirectory=(.*)", page, re.MULTILINE)
    assert f"\nEnvironment=HOME=/var/lib/{state}\n" in page
