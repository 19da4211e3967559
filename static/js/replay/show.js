// What follows each step of a replay onto the page.

import { animate } from "../board/motion.js";
import { announce, byId } from "../board/page.js";
import { guardSwaps } from "../board/swap.js";
import { parse, swapIn } from "../request.js";
import { addressOf, fetchStep, forgetSteps } from "./steps.js";

// Safari allows 100 changes of address in 10 seconds, and nobody can listen to a scrub.
const SETTLE_MS = 150;
let settling;

export const shownEvent = () => Number(byId("board").dataset.event);
export const showsBetter = () => "better" in byId("board").dataset;

guardSwaps(({ was, spots }) => {
  const event = shownEvent();
  if (event === Number(was.event) + 1 && !showsBetter()) animate(spots);
  follow(event);
  clearTimeout(settling);
  settling = setTimeout(() => {
    history.replaceState(null, "", addressOf(event, showsBetter()));
    announce(byId("prompt-text").textContent);
    announce(byId("comment-text")?.textContent);
  }, SETTLE_MS);
});

/** For when the site has more to say about the steps than it had. */
export async function refreshComment() {
  forgetSteps();
  const board = byId("board"), html = await fetchStep(shownEvent(), showsBetter());
  if (html && board.isConnected) swapIn(parse(html).getElementById("comment").outerHTML);
}

/** Bring the parts that are never swapped into line with the board. */
export function follow(event) {
  for (const [id, target] of [["previous", event - 1], ["next", event + 1]]) {
    const exists = target >= Number(byId("scrub").min) && target <= Number(byId("scrub").max);
    byId(id).href = addressOf(exists ? target : event);
    byId(id).setAttribute("aria-disabled", !exists);
  }
  const box = byId("log-lines"), line = box.querySelector(`[data-event="${event}"]`);
  box.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line.setAttribute("aria-current", "step");
  // Only the log scrolls: on a phone, `scrollIntoView` would carry the board out of sight.
  const top = line.offsetTop - box.scrollTop;
  if (top < 0 || top + line.offsetHeight > box.clientHeight) {
    box.scrollTop = line.offsetTop - box.clientHeight / 3;
  }
}
