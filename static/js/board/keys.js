// The keys that templates/matches/keys.html lists.

import { announce, byId, pieces } from "./page.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function enableKeys(selection) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Escape") return selection.clear();
    // Letters and arrows act only on the board, where they can get in nobody's way.
    if (!target.closest("#table, #actions, #keys")) return;
    if (key.toLowerCase() === "p") readOut();
    if (key.toLowerCase() === "m") document.querySelector(".recap[open] > summary, #actions button")?.focus();
    if (key in ARROWS && !target.closest("#keys")) {
      event.preventDefault();
      step(target, ARROWS[key])?.focus();
    }
  });
  // A screen reader that is browsing keeps letters for itself, so there is a button too.
  document.addEventListener("click", ({ target }) => target.id === "read-position" && readOut());
}

function readOut() {
  announce(byId("read-out").textContent);
}

function step(from, direction) {
  const recap = document.querySelector(".recap[open] > summary");
  if (recap) return recap;
  if (from.matches("[data-piece], #actions button")) {
    return nearest(from, [...pieces(), ...document.querySelectorAll("#actions button")], direction);
  }
  return pieces().find((piece) => "can" in piece.dataset) ?? pieces()[0];
}

function nearest(from, candidates, [right, down]) {
  const [x, y] = centre(from);
  let best, least = Infinity;
  for (const candidate of candidates) {
    const [otherX, otherY] = centre(candidate);
    const ahead = (otherX - x) * right + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down + (otherY - y) * right);
    if (ahead > Math.min(from.offsetWidth, from.offsetHeight) / 3 && ahead + 4 * aside < least) {
      [best, least] = [candidate, ahead + 4 * aside];
    }
  }
  return best;
}

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}
