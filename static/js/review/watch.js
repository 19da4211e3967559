// Fills a review in as it is worked out.

import { request } from "../request.js";

const SOONEST_MS = 700, LATEST_MS = 10_000;
const parts = () => document.getElementById("review-parts");

export const state = () => parts().dataset.state;

/** It asks less and less often while nothing changes. */
export async function watch(address) {
  let pause = SOONEST_MS;
  while (state() === "pending") {
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (document.hidden) continue;
    const before = parts();
    await request("GET", address());
    pause = before.isConnected ? Math.min(pause * 1.2, LATEST_MS) : SOONEST_MS;
  }
}
