// A long reason for a hint pushes the board down a small screen, and under its buttons. The page
// scrolls to make up for that, and goes back when the hint does.

import { byId } from "./page.js";

let before = null;

export function makeRoomForReason() {
  if (!byId("hint-reason")) {
    // The browser may have gone part of the way. A player who has scrolled on stays there.
    if (before && scrollY > before.from && scrollY <= before.to) scrollTo({ top: before.from, behavior: "instant" });
    before = null;
  } else if (!before) {
    const from = scrollY;
    const covered = byId("table").getBoundingClientRect().bottom - byId("actions").getBoundingClientRect().top;
    const spare = byId("prompt").getBoundingClientRect().top - (document.querySelector(".call")?.offsetHeight ?? 0);
    if (covered > 0 && spare > 0) scrollBy({ top: Math.ceil(Math.min(covered, spare)), behavior: "instant" });
    before = { from, to: scrollY };
  }
}
