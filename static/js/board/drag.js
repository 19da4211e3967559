// Where picks are ordered, dragging a piece onto another picks the two. A finger that swipes
// scrolls the page: it drags only a piece that is selected, or that it has held for a moment.

import { byId, pieces } from "./page.js";

const SLACK_PX = 8;
const HOLD_MS = 350;

export function enableDrag(selection) {
  let drag = null, dropped = false;

  // By the events' own times, so that a busy phone does not take a swipe for a hold.
  const grips = ({ timeStamp }) => timeStamp >= drag.gripsAt;

  document.addEventListener("pointerdown", ({ target, button, isPrimary, pointerType, timeStamp, clientX, clientY }) => {
    dropped = false;
    letGo();
    const piece = target.closest('#table[data-picking="ordered"]:not([data-pending]) [data-piece]');
    if (!piece || button !== 0 || !isPrimary || !selection.choices.after([piece.dataset.piece]).length) return;
    const mustHold = pointerType !== "mouse" && !("picked" in piece.dataset);
    drag = { piece, x: clientX, y: clientY, moving: false, mustHold, gripsAt: timeStamp + (mustHold ? HOLD_MS : 0) };
    if (mustHold) drag.lifting = setTimeout(() => (piece.dataset.held = ""), HOLD_MS);
  });

  document.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const across = event.clientX - drag.x, down = event.clientY - drag.y;
    if (!drag.moving) {
      if (Math.hypot(across, down) < SLACK_PX) return;
      if (!grips(event)) return letGo();
      drag.moving = true;
      selection.picked = [];
      selection.pick(drag.piece.dataset.piece);
      drag.piece.dataset.dragged = "";
    }
    drag.piece.style.translate = `${across}px ${down}px`;
  });

  function letGo() {
    if (!drag) return;
    const { piece, lifting } = drag;
    drag = null;
    clearTimeout(lifting);
    piece.style.translate = "";
    delete piece.dataset.held;
    delete piece.dataset.dragged;
  }

  document.addEventListener("pointerup", (event) => {
    if (!drag) return;
    const { piece, moving, mustHold } = drag;
    // A long press may end with no click, and is still a pick.
    dropped = moving || (mustHold && grips(event));
    letGo();
    if (!dropped || !piece.isConnected) return;
    const under = document.elementsFromPoint(event.clientX, event.clientY);
    const target = moving ? pieces().find((other) => under.includes(other) && "can" in other.dataset) : piece;
    if (target) selection.pick(target.dataset.piece);
  });
  document.addEventListener("pointercancel", letGo);

  // `touch-action` is settled as a finger lands, which is too early for a hold.
  byId("stage").addEventListener("touchmove", (event) => {
    if (drag && grips(event) && event.cancelable) event.preventDefault();
  }, { passive: false });
  document.addEventListener("contextmenu", (event) => drag?.mustHold && event.preventDefault());
  // The click that ends a drag would pick once more.
  document.addEventListener("click", (event) => {
    if (dropped && event.detail) event.stopPropagation();
    dropped = false;
  }, true);
}
