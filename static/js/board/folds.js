// Remembers each fold of the board that the player opens or closes.

const folds = new Map([["move-list", false]]);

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

export function restoreFolds(root) {
  for (const fold of root.querySelectorAll("details[id]")) {
    if (folds.has(fold.id)) fold.open = folds.get(fold.id);
  }
}

/** For when something is to be shown on the board beneath it. */
export function closeRecap() {
  const recap = document.querySelector(".recap[open]");
  if (!recap) return;
  recap.open = false;
  folds.set(recap.id, false);
}
