// On every page: a control that has just appeared ignores the tap that was meant for the last one.
// An unseen shield lies over it for a moment. Keys, and taps anywhere else, are never held up.

const CONTROLS = "a[href], button, summary";
const BUTTONS = "a.button, button:not([data-piece])";
const REACH_PX = { finger: 30, mouse: 8 };
const DOUBLE_TAP_MS = 500;
/** Someone who sees no result taps again within this time. */
const IMPATIENCE_MS = 1_000;
/** Nobody sees a new control and decides to press it sooner than this. */
const REACTION_MS = 350;
const FORGET_MS = 10_000;

let last = null, tapped = null, pointer = "mouse", inInput = false, buttons = new Map();

/** What a control does, in a form that outlasts its element. */
function meaningOf(control) {
  if (!control) return "";
  const { id, value, textContent, form, dataset } = control;
  return dataset.piece ?? [id, value, textContent.trim(), form?.getAttribute("action"), dataset.move].join("|");
}

const decisionOf = (control) => control?.closest("[data-version]")?.dataset.version;
const around = (x, y, reach) => new DOMRect(x - reach, y - reach, 2 * reach, 2 * reach);
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function shield({ x, y, width, height }, ms) {
  if (ms <= 0) return;
  const cover = Object.assign(document.createElement("div"), { className: "tap-shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault()); // The focus stays.
  (document.querySelector("dialog[open]") ?? document.body).append(cover);
  setTimeout(() => cover.remove(), ms);
}

function controlAt(x, y) {
  const top = document.elementsFromPoint(x, y).find((element) => !element.matches(".tap-shield"));
  return top?.closest(CONTROLS);
}

/** A browser gives a tap that just misses a control to that control. */
function controlBeside({ left, right, top, bottom }, { x, y }) {
  return controlAt(left, y) ?? controlAt(right, y) ?? controlAt(x, top) ?? controlAt(x, bottom);
}

/** Shields the place of the last tap, each time that something else comes to lie there. */
function guardLastTap() {
  const age = Date.now() - last?.at;
  if (!(age >= 0 && age < FORGET_MS)) return;
  const area = around(last.x, last.y, last.reach);
  // A card that rises when it is picked has not gone away.
  const nearby = tapped?.isConnected && overlap(tapped.getBoundingClientRect(), area) ? tapped : null;
  const control = controlAt(last.x, last.y) ?? nearby ?? controlBeside(area, last);
  const meaning = meaningOf(control), decision = decisionOf(control);
  if (meaning !== last.meaning) {
    shield(area, inInput ? DOUBLE_TAP_MS : Math.max(IMPATIENCE_MS - age, REACTION_MS));
  } else if (decision !== last.decision) {
    shield(area, DOUBLE_TAP_MS - age);
  }
  Object.assign(last, { meaning, decision });
}

/** Shields each button that the site has put in another's place, as a finger may be on its way. */
function guardReplacements() {
  const before = buttons;
  buttons = new Map([...document.querySelectorAll(BUTTONS)].map((button) => {
    const box = button.getBoundingClientRect();
    const place = new DOMRect(box.x + scrollX, box.y + scrollY, box.width, box.height);
    return [button, { box, place, meaning: meaningOf(button) }];
  }));
  if (inInput) return;
  for (const [button, { box, place, meaning }] of buttons) {
    if (before.has(button) || box.top > innerHeight || box.bottom < 0) continue;
    const replaced = [...before.values()].filter((old) => overlap(old.place, place));
    if (replaced.length && replaced.every((old) => old.meaning !== meaning)) shield(box, REACTION_MS);
  }
}

function noteTap(event) {
  const { target, detail, clientX: x, clientY: y } = event;
  if (!detail || target.matches(".tap-shield")) return;
  const control = target.closest(CONTROLS), meaning = meaningOf(control);
  // A mouse says so itself, however slow its owner's double click is.
  if (control && detail > 1 && pointer === "mouse" && meaning !== last?.pressed) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  const reach = pointer === "mouse" ? REACH_PX.mouse : REACH_PX.finger;
  tapped = control;
  last = control && { x, y, reach, at: Date.now(), pressed: meaning, meaning, decision: decisionOf(control) };
}

/** A double tap on a link may end on the next page. A browser that blocks cookies stores nothing. */
function acrossPages(step) {
  try {
    step(sessionStorage);
  } catch {
    // Each page then guards only its own taps.
  }
}

addEventListener("pointerdown", ({ pointerType }) => (pointer = pointerType), true);
addEventListener("click", noteTap, true);
for (const input of ["click", "keydown", "pointerup"]) {
  addEventListener(input, () => {
    inInput = true;
    setTimeout(() => (inInput = false));
  }, true);
}
// Whoever scrolls has moved on. A page that scrolls by itself moves controls under the finger.
for (const scrolling of ["wheel", "pointercancel"]) addEventListener(scrolling, () => (last = null), { passive: true });
addEventListener("scroll", guardLastTap);
addEventListener("pagehide", () => acrossPages((store) => store.setItem("last-tap", JSON.stringify(last))));

const isPart = (node) => node instanceof Element && !node.matches(".tap-shield");
new MutationObserver((changes) => {
  if (!changes.some(({ attributeName, addedNodes, removedNodes }) => attributeName || [...addedNodes, ...removedNodes].some(isPart))) return;
  guardLastTap();
  guardReplacements();
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open", "hidden"] });

acrossPages((store) => (last = JSON.parse(store.getItem("last-tap"))));
guardLastTap();
guardReplacements();
