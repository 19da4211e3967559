// Fills a review in as it is worked out, and marks the replay's present step in it.

import { announce, byId } from "./board/page.js";
import { refreshComment, shownEvent } from "./replay/show.js";
import { state, watch } from "./review/watch.js";

const review = byId("review");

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
watch(() => review.dataset.url + shownEvent());
