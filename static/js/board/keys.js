// Arrow keys go to the nearest piece, Escape lets go, and P reads out the position.

import { announce, byId, pieces } from "./page.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function enableKeys(selection) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") return selection.clear();
    // Letters and arrows act only on the board, where they can get in nobody's way.
    if (!target.closest("#table, #actions")) return;
    if (key.toLowerCase() === "p") announce(byId("read-out").textContent);
    if (key in ARROWS && byId("move") && target.closest("#table")) {
      event.preventDefault();
      const visible = pieces().filter((piece) => getComputedStyle(piece).visibility !== "hidden");
      (target.dataset.piece ? nearest(target, visible, ARROWS[key]) : visible[0])?.focus();
    }
  });
}

function nearest(from, candidates, [right, down]) {
  const [x, y] = centre(from);
  let best, least = Infinity;
  for (const candidate of candidates) {
    const [otherX, otherY] = centre(candidate);
    const ahead = (otherX - x) * right + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down + (otherY - y) * right);
    if (ahead > from.offsetWidth / 3 && ahead + 4 * aside < least) {
      [best, least] = [candidate, ahead + 4 * aside];
    }
  }
  return best;
}

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}
