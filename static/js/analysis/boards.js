// Boards by their query. Those that are likely to be asked for next are fetched ahead.

import { request } from "../request.js";
import { byId } from "../board/page.js";

const MOST_KEPT = 40;
const kept = new Map();

/** The query that a form would send, with one more field. */
export function queryOf(formId, name, value) {
  const query = new URLSearchParams(new FormData(byId(formId)));
  query.set(name, value);
  return query.toString();
}

/** Resolves to the XHR. */
export function fetchBoard(query, { ahead = false } = {}) {
  if (!kept.has(query)) {
    const asking = request("GET", `${location.pathname}?${query}${ahead ? "&ahead=1" : ""}`, {}, { swap: false });
    kept.set(query, asking);
    asking.then(({ status }) => status === 200 || kept.delete(query));
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  }
  return kept.get(query);
}
