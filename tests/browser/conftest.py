"""Real Chromium against the served site, with a context of its own for each person."""

import os
import re
import shutil
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import pytest
from playwright.sync_api import Page, expect, sync_playwright

from tests.browser.remote import RemoteMatch, log_in
from tests.script import PASSWORD, Script
from tests.site import NETWORK_NAME

# The headless shell is the same engine with no windows to draw, and much quicker.
CHROMIUM_NAMES = [
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
]
NO_CHROMIUM = "Browser tests need Chromium on PATH. On Debian: sudo apt install chromium"
PATIENCE_MS = 15_000


@dataclass
class Player:
    page: Page
    name: str
    password: str = PASSWORD


class Console:
    """The errors that a test's pages logged or threw."""

    def __init__(self):
        self.errors = []
        self.allowed = []

    def allow(self, *patterns):
        """Declare, as regular expressions, the errors that this test provokes."""
        self.allowed.extend(patterns)

    def watch(self, context):
        context.on("console", self._note)
        context.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))

    def _note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    @property
    def unexpected(self):
        return [e for e in self.errors if not any(re.search(p, e) for p in self.allowed)]


# Playwright keeps an event loop running in this thread, and Django's ORM refuses to work beside
# one. So the browser closes with this package, before any other test runs.
@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_CHROMIUM)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=path,
            args=[
                f"--host-resolver-rules=MAP {NETWORK_NAME} 127.0.0.1",
                "--no-proxy-server",
                "--disable-gpu",  # Emulating one costs far more than drawing without it.
            ],
        )
        yield chromium
        chromium.close()


@pytest.fixture
def windowed_browser(browser):
    """The whole of Chromium, since the headless shell has no notifications."""
    if (path := next(filter(None, map(shutil.which, CHROMIUM_NAMES[1:])), None)) is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_CHROMIUM)
    arguments = [
        "--no-proxy-server",
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with closing(browser.browser_type.launch(executable_path=path, args=arguments)) as chromium:
        yield chromium


@pytest.fixture
def console():
    return Console()


@pytest.fixture
def new_visitor(browser, site, console):
    """Opens a blank page in a new context, where `page.goto("/")` leads to the site."""
    contexts = []

    def open_page(**context_options):
        context = browser.new_context(**{"base_url": site.url, **context_options})
        context.set_default_timeout(PATIENCE_MS)
        console.watch(context)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert console.unexpected == []


@pytest.fixture
def new_player(new_visitor, site):
    """Signs a player up over HTTP, and leaves their page in the lobby."""
    names = iter(["north", "south", "east", "west", "zenith", "nadir"])

    def sign_up(name=None, origin=None, **context_options):
        origin = origin or site.url
        player = Player(new_visitor(base_url=origin, **context_options), name or next(names))
        log_in(player.page, Script(site, player.name), origin)
        player.page.goto("/")
        return player

    return sign_up


@pytest.fixture
def new_match(new_visitor, site):
    """Starts a match without a browser: `new_match("teatime", seats=4).open()`."""
    return partial(RemoteMatch, site, new_visitor)
