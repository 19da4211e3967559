// Fetches each step of a replay once.

import { request } from "../request.js";

const AHEAD = [1, 2, -1];
const steps = new Map();

/** The page's own address, at another event. */
export function addressOf(event) {
  const url = new URL(location.href);
  url.searchParams.set("event", event);
  return url.pathname + url.search;
}

/** Resolves to a step's HTML, or to null. A failure is not kept, so the next try asks again. */
export function fetchStep(event) {
  if (!steps.has(event)) {
    steps.set(event, request("GET", addressOf(event)).then(({ status, html }) => {
      if (status === 200) return html;
      steps.delete(event);
      return null;
    }));
  }
  return steps.get(event);
}

export function prefetchAround(event, last) {
  for (const near of AHEAD.map((offset) => event + offset)) {
    if (near >= 1 && near <= last) fetchStep(near);
  }
}
