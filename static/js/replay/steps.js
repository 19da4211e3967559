// Fetches each step of a replay once.

import { parse, request } from "../request.js";

const AHEAD = [1, 2, -1];
const steps = new Map();

/** The page's own address, at another event, or at the better move in its place. */
export function addressOf(event, better = false) {
  const url = new URL(location.href);
  url.searchParams.set("event", event);
  if (better) url.searchParams.set("better", 1);
  else url.searchParams.delete("better");
  return url.pathname + url.search;
}

/** Resolves to a step's HTML, or to null. A failure is not kept, so the next try asks again. */
export function fetchStep(event, better = false) {
  const address = addressOf(event, better);
  if (!steps.has(address)) {
    steps.set(address, request("GET", address, {}, { swap: false }).then(({ response }) => {
      if (parse(response).getElementById("board")) return response;
      steps.delete(address);
      return null;
    }));
  }
  return steps.get(address);
}

export const forgetSteps = () => steps.clear();

export function prefetchAround(event, first, last) {
  for (const near of AHEAD.map((offset) => event + offset)) {
    if (near >= first && near <= last) fetchStep(near);
  }
}
