"""Debian's Firefox and WebKit, each through its own WebDriver: Playwright drives only its builds.

Both open a page, evaluate an expression, click at a point and take a screenshot.
"""

import base64
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count

import pytest
from websockets.sync.client import connect

PATIENCE_SECONDS = 90
WIDTH, HEIGHT = 390, 760


def wait_for(what, find):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.02)
    return found


def _click_at(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@contextmanager
def _running(command, folder, packages):
    """With a home of its own. Yields the file that holds its output."""
    if not all(map(shutil.which, packages)):
        advice = f"On Debian: sudo apt install {' '.join(packages.values())}"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
    log = folder / "browser.log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield log
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE_SECONDS)


class Firefox:
    """By WebDriver BiDi, which needs no driver beside the browser."""

    @classmethod
    @contextmanager
    def launch(cls, folder):
        command = ["firefox-esr", "--headless", "--remote-debugging-port=0", "--profile", folder]
        with _running(command, folder, {"firefox-esr": "firefox-esr"}) as log:
            address = wait_for("Firefox", lambda: re.search(r"ws://\S+", log.read_text()))[0]
            with connect(f"{address}/session", proxy=None, max_size=None) as channel:
                yield cls(channel)

    def __init__(self, channel):
        self.channel, self.ids = channel, count()
        self._ask("session.new", capabilities={})
        self.tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}
        size = {"width": WIDTH, "height": HEIGHT}
        self._ask("browsingContext.setViewport", **self.tab, viewport=size)

    def goto(self, url):
        self._ask("browsingContext.navigate", **self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        answer = self._ask(
            "script.evaluate", expression=script, target=self.tab, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._ask("input.performActions", **self.tab, actions=_click_at(x, y))

    def screenshot(self):
        return base64.b64decode(self._ask("browsingContext.captureScreenshot", **self.tab)["data"])

    def _ask(self, method, **params):
        self.channel.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.channel.recv(PATIENCE_SECONDS))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    """WebKitGTK's MiniBrowser, on a screen of its own."""

    @classmethod
    @contextmanager
    def launch(cls, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
        screen += ["env", "WEBKIT_DISABLE_COMPOSITING_MODE=1"]  # Emulating a GPU is slow.
        packages = {"WebKitWebDriver": "webkit2gtk-driver", "xvfb-run": "xvfb", "xauth": "xauth"}
        with _running([*screen, "WebKitWebDriver", f"--port={port}"], folder, packages):
            wait_for("WebKit's driver", lambda: _listens(port))
            yield cls(port)

    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", width=WIDTH, height=HEIGHT)

    def goto(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self._ask("/actions", actions=_click_at(x, y))

    def screenshot(self):
        return base64.b64decode(self._ask("/screenshot"))

    def _ask(self, path, **fields):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as driver:
            method, body = ("POST", json.dumps(fields)) if fields else ("GET", None)
            driver.request(method, self.session + path, body)
            response = driver.getresponse()
            answer = json.load(response)
        assert response.status == 200, answer
        return answer["value"]


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
