// The one guard on htmx's swap of a board: pushed, fetched, or the answer to a form. A board that
// is let in is followed by "board:shown" on the document, and a repeat by "board:confirmed".

import { swapIn } from "../request.js";
import { restoreFolds } from "./folds.js";
import { measure } from "./motion.js";
import { byId } from "./page.js";
import { putOffIfPressed } from "./press.js";

const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

/** `complete` adds what scripts draw, which may be where the focus was. */
export function guardSwaps(complete = () => {}) {
  let old, focused, spots;

  document.addEventListener("htmx:oobBeforeSwap", (event) => {
    if (event.target.id !== "board") return;
    const incoming = event.detail.fragment.firstElementChild;
    if (!admits(event.target.dataset, incoming)) return event.preventDefault();
    old = event.target;
    focused = old.contains(document.activeElement) && document.activeElement;
    spots = measure();
    carryOver(old, incoming);
  });

  document.addEventListener("htmx:load", ({ target }) => {
    if (target.id !== "board") return;
    const change = { old, spots, was: { ...old.dataset }, now: { ...target.dataset } };
    complete(change);
    if (focused && !focused.isConnected) refocus(focused, change.was.version === change.now.version);
    tell("board:shown", change);
  });
}

function admits(was, incoming) {
  const now = incoming.dataset;
  // A page whose boards have no revision shows each one that it is given.
  const step = now.revision - was.revision;
  if (step < 0) return false;
  // Someone has logged in or out in another tab.
  if (was.viewer && now.viewer && was.viewer !== now.viewer) location.reload();
  if (step === 0 && !incoming.querySelector("#aside:not([hidden])")) {
    tell("board:confirmed", incoming);
    return false;
  }
  const sameDecision = now.version === was.version && now.status === was.status;
  return !(step > 0 && sameDecision && putOffIfPressed(() => {
    incoming.setAttribute("hx-swap-oob", "true");
    swapIn(incoming.outerHTML);
  }));
}

function carryOver(old, incoming) {
  // A parser that runs no scripts takes their fallback for markup.
  incoming.querySelectorAll("noscript").forEach((fallback) => fallback.remove());
  restoreFolds(incoming);
  if (old.dataset.version === incoming.dataset.version) {
    for (const field of incoming.querySelectorAll("input[id]:not([readonly]), select[id]")) {
      field.value = byId(field.id)?.value ?? field.value;
    }
  }
  // A rating change follows the last move by a moment, and must not cut its flight short.
  const bothOver = [old, incoming].every(({ dataset }) => dataset.status === "over");
  if (bothOver && old.dataset.annulled === incoming.dataset.annulled) {
    incoming.querySelector("#table").setAttribute("hx-preserve", "");
    if (!old.moveBefore) delete byId("table").dataset.fresh; // Or its animations would start again.
  }
}

function refocus(was, sameDecision) {
  const list = was.closest("#move-list");
  // For a new decision, the button in the same place plays another move.
  const replaced = was.closest("#actions") && !sameDecision;
  const candidates = [
    list && byId("move"),
    was.id && !replaced && byId(was.id),
    list && byId("move-list-summary"),
    was.closest(".recap") && document.querySelector(".recap > summary"),
    document.querySelector(".recap[open] > summary"),
    byId("table"),
  ];
  for (const candidate of candidates.filter(Boolean)) {
    candidate.focus({ preventScroll: true });
    if (document.activeElement === candidate) return;
  }
}
