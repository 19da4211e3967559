"""Draws each game's cover as `preview.jpg`, for chat apps. Run it after changing a cover."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

FILL = "<style>body { margin: 0 } body > svg { position: fixed; width: 100%; height: 100% }</style>"

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 900, "height": 600})
    for cover in Path("static/art").glob("*/cover.svg"):
        page.set_content(FILL + cover.read_text("utf-8"))
        page.screenshot(path=cover.with_name("preview.jpg"), quality=80)
