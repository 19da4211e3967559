"""Real touch events, which the browser itself turns into taps, scrolling and drags."""

import time

from tests.browser.audit import PHONE

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
STEPS = 6


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Finger:
    """Each event carries its own time, so a slow machine turns no swipe into a hold."""

    def __init__(self, page):
        self.screen = page.context.new_cdp_session(page)

    def tap(self, point):
        self._touch([("Start", point, 0), ("End", None, 0.01)])

    def slide(self, start, end, hold=0.0):
        way = [
            {axis: start[axis] + (end[axis] - start[axis]) * step / STEPS for axis in "xy"}
            for step in range(1, STEPS + 1)
        ]
        moves = [("Move", point, hold + 0.02 * step) for step, point in enumerate(way, start=1)]
        # It rests before it lifts, or the page would glide on.
        self._touch([("Start", start, 0), *moves, ("End", None, hold + 0.3)])

    def _touch(self, events):
        began = time.time()
        time.sleep(events[-1][2])  # An event can be dated neither ahead, nor before its page.
        for kind, point, after in events:
            event = {"type": f"touch{kind}", "touchPoints": [point] if point else []}
            self.screen.send("Input.dispatchTouchEvent", {**event, "timestamp": began + after})
