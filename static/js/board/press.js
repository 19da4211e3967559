// A browser drops a click whose target is replaced between the press and the release.

const LONGEST_WAIT_MS = 1_500;

let pressed = false, waiting = [], patience;

export function watchPresses() {
  document.addEventListener("pointerdown", ({ target }) => {
    pressed = Boolean(target.closest("#board"));
  });
  for (const end of ["pointerup", "pointercancel"]) {
    // The click follows at once, and must come first.
    document.addEventListener(end, () => setTimeout(release));
  }
}

/** Whether the board is being pressed. If so, `later` is called once that is over. */
export function putOffIfPressed(later) {
  if (!pressed) return false;
  // A native menu can swallow the release.
  if (!waiting.length) patience = setTimeout(release, LONGEST_WAIT_MS);
  waiting.push(later);
  return true;
}

function release() {
  clearTimeout(patience);
  pressed = false;
  for (const later of waiting.splice(0)) later();
}
