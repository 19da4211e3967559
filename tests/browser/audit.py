"""What must hold of every page: axe finds nothing, it has one h1, and a phone can show it."""

from axe_playwright_python.base import AXE_SCRIPT

PHONE = {"width": 360, "height": 640}
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
RUN_AXE = """async (runOnly) => {
    for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
    const {violations} = await axe.run({runOnly, resultTypes: ["violations"], preload: false});
    return violations.flatMap(({id, nodes}) =>
        nodes.map(({target, failureSummary}) => `${id} at ${target}: ${failureSummary}`));
}"""


def faults(page):
    """Looks at the page in both themes, at a phone's size and its own, and leaves it as it was."""
    size = page.viewport_size
    dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = []
    for theme, viewport in [("dark", size), ("light", PHONE)]:
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}: {fault}" for fault in page.evaluate(RUN_AXE, TAGS)]
    if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["width"]:
        found.append(f"It scrolls sideways, being {width} px wide.")
    if (headings := page.locator("h1").count()) != 1:
        found.append(f"It has {headings} h1 headings.")
    page.set_viewport_size(size)
    page.emulate_media(color_scheme="dark" if dark else "light")
    return [f"{page.url} {fault}" for fault in found]


def audit(page):
    found = faults(page)
    assert not found, "\n".join(found)
