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
}

export function swap(incoming) {
  const old = byId("board");
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const sameDecision = old.dataset.version === incoming.dataset.version;
  const typed = [...old.querySelectorAll("input[id]:not([readonly]), select[id]")];
  // A parser that runs no scripts takes their fallback for markup.
  incoming.querySelectorAll("noscript").forEach((fallback) => fallback.remove());
  restoreFolds(incoming);
  old.replaceWith(incoming);
  if (sameDecision) {
    for (const field of typed) if (byId(field.id)) byId(field.id).value = field.value;
  }
  if (focused) refocus(focused);
}

function restoreFolds(root) {
  for (const fold of root.querySelectorAll("details[id]")) {
    if (folds.has(fold.id)) fold.open = folds.get(fold.id);
  }
}

function refocus(was) {
  const list = was.closest("#move-list");
  const candidates = [
    list && byId("move"),
    was.id && byId(was.id),
    list && byId("move-list-summary"),
    was.closest(".recap") && document.querySelector(".recap > summary"),
    byId("table"),
  ];
  for (const candidate of candidates.filter(Boolean)) {
    candidate.focus({ preventScroll: true });
    if (document.activeElement === candidate) return;
  }
}
