// Fills a review in as it is worked out, and marks the replay's present step in it.

import { announce, byId } from "./board/page.js";
import { refreshComment, shownEvent } from "./replay/show.js";
import { refill, request } from "./request.js";

const SOONEST_MS = 700, LATEST_MS = 10_000;
const review = byId("review");
const progress = () => review.firstElementChild.dataset;

/** It asks less and less often while nothing changes. */
async function watch() {
  let pause = SOONEST_MS;
  while (progress().state === "pending") {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) continue;
    const { status, html } = await request("GET", review.dataset.url + shownEvent());
    pause = status === 200 && fillIn(html) ? SOONEST_MS : Math.min(pause * 1.2, LATEST_MS);
  }
}

function fillIn(html) {
  const { state, judged } = new DOMParser().parseFromString(html, "text/html").body.firstElementChild.dataset;
  if (state === progress().state && judged === progress().judged) return false;
  refill(review, html);
  markStep();
  refreshComment();
  if (state === "done") announce(review.dataset.ready);
  return true;
}

function markStep() {
  const event = String(shownEvent());
  for (const link of review.querySelectorAll("a[data-event]")) {
    if (link.dataset.event === event) link.setAttribute("aria-current", "step");
    else link.removeAttribute("aria-current");
  }
  for (const link of review.querySelectorAll(".review-seats a")) {
    const url = new URL(link.href);
    url.searchParams.set("event", event);
    link.href = url;
  }
}

document.addEventListener("replay:shown", markStep);
watch();
