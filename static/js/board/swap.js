// Puts a new board in place of the old, and keeps what the player had done to the page.

import { byId } from "./page.js";

const folds = new Map([["move-list", false]]);

/** Remember each fold that the player opens or closes. */
export function keepFolds() {
  restoreFolds(document);
  document.addEventListener("click", ({ target }) => {
    const fold = target.closest("#board summary")?.parentElement;
    if (fold?.id) folds.set(fold.id, !fold.open);
  });
  document.addEventListener("keydown", ({ key, target }) => {
    const summary = key === "Escape" && target.closest("#board .ask[open]")?.firstElementChild;
    if (!summary) return;
    summary.focus();
    summary.click();
  });
}

/** `complete` adds what scripts draw, which may be where the focus was. */
export function swap(incoming, complete) {
  const old = byId("board");
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const sameDecision = old.dataset.version === incoming.dataset.version;
  const typed = [...old.querySelectorAll("input[id]:not([readonly]), select[id]")];
  // A parser that runs no scripts takes their fallback for markup.
  incoming.querySelectorAll("noscript").forEach((fallback) => fallback.remove());
  restoreFolds(incoming);
  // A rating change follows the last move by a moment, and must not cut its flight short.
  if (isFinishedMatch(old) && isFinishedMatch(incoming)) replaceAroundTable(old, incoming);
  else old.replaceWith(incoming);
  if (sameDecision) {
    for (const field of typed) if (byId(field.id)) byId(field.id).value = field.value;
  }
  complete();
  if (focused && !focused.isConnected) refocus(focused, sameDecision);
}

function isFinishedMatch({ dataset }) {
  return dataset.status === "over" && "revision" in dataset;
}

function replaceAroundTable(old, incoming) {
  const parts = [...incoming.children];
  [...old.children].forEach((part, index) => {
    if (part.id !== "table") part.replaceWith(parts[index]);
  });
  for (const key of Object.keys(old.dataset)) delete old.dataset[key];
  Object.assign(old.dataset, incoming.dataset);
}

function restoreFolds(root) {
  for (const fold of root.querySelectorAll("details[id]")) {
    if (folds.has(fold.id)) fold.open = folds.get(fold.id);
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
