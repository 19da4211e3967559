// Puts a step on the page. Each is followed by a "replay:shown" event on the document.

import { animate, measure } from "../board/motion.js";
import { announce, byId } from "../board/page.js";
import { swap } from "../board/swap.js";
import { refill } from "../request.js";
import { addressOf, fetchStep, forgetSteps } from "./steps.js";

// Safari allows 100 changes of address in 10 seconds, and nobody can listen to a scrub.
const SETTLE_MS = 150;
let settling;

export const shownEvent = () => Number(byId("board").dataset.event);
export const showsBetter = () => "better" in byId("board").dataset;
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export function show(html) {
  const step = parse(html);
  const was = shownEvent(), spots = measure();
  swap(step.getElementById("board"), () => {});
  for (const id of ["jumps", "comment"]) refill(byId(id), step.getElementById(id).innerHTML);
  const event = shownEvent();
  if (event === was + 1 && !showsBetter()) animate(spots);
  follow(event);
  clearTimeout(settling);
  settling = setTimeout(() => {
    history.replaceState(null, "", addressOf(event, showsBetter()));
    announce(byId("prompt-text").textContent);
    announce(byId("comment-text")?.textContent);
  }, SETTLE_MS);
  document.dispatchEvent(new CustomEvent("replay:shown", { detail: { event } }));
}

/** For when the site has more to say about the steps than it had. */
export async function refreshComment() {
  forgetSteps();
  const board = byId("board"), html = await fetchStep(shownEvent(), showsBetter());
  if (html && board.isConnected) refill(byId("comment"), parse(html).getElementById("comment").innerHTML);
}

/** Bring the parts that are never swapped into line with the board. */
export function follow(event) {
  for (const [id, target] of [["previous", event - 1], ["next", event + 1]]) {
    const exists = target >= 1 && target <= Number(byId("scrub").max);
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
