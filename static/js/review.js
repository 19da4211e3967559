// Fills a review in as it is worked out, and marks the replay's present step in it.

import { announce, byId } from "./board/page.js";
import { refreshComment, shownEvent } from "./replay/show.js";
import { request } from "./request.js";

const SOONEST_MS = 700, LATEST_MS = 10_000;
const review = byId("review");
const state = () => byId("review-parts").dataset.state;

/** It asks less and less often while nothing changes. */
async function watch() {
  let pause = SOONEST_MS;
  while (state() === "pending") {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) continue;
    const parts = byId("review-parts");
    await request("GET", review.dataset.url + shownEvent());
    pause = parts.isConnected ? Math.min(pause * 1.2, LATEST_MS) : SOONEST_MS;
  }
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

review.addEventListener("htmx:load", () => {
  markStep();
  refreshComment();
  if (state() === "done") announce(review.dataset.ready);
});
document.addEventListener("board:shown", markStep);
watch();
