// Where picks are ordered, dragging a piece onto another picks the two.

import { pieces } from "./page.js";

const SLACK_PX = 8;

export function enableDrag(selection) {
  let drag = null, dropped = false;

  document.addEventListener("pointerdown", ({ target, button, clientX, clientY }) => {
    dropped = false;
    const piece = target.closest('#table[data-picking="ordered"]:not([data-pending]) [data-piece]');
    if (piece && button === 0 && selection.choices.after([piece.dataset.piece]).length) {
      drag = { piece, x: clientX, y: clientY, moving: false };
    }
  });

  document.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!drag) return;
    const across = clientX - drag.x, down = clientY - drag.y;
    if (!drag.moving) {
      if (Math.hypot(across, down) < SLACK_PX) return;
      drag.moving = true;
      selection.picked = [];
      selection.pick(drag.piece.dataset.piece);
      drag.piece.dataset.dragged = "";
    }
    drag.piece.style.translate = `${across}px ${down}px`;
  });

  function end({ type, clientX, clientY }) {
    const { piece, moving } = drag ?? {};
    drag = null;
    if (!moving) return;
    dropped = true;
    piece.style.translate = "";
    delete piece.dataset.dragged;
    const under = document.elementsFromPoint(clientX, clientY);
    const target = pieces().find((other) => under.includes(other) && "can" in other.dataset);
    if (type === "pointerup" && target && piece.isConnected) selection.pick(target.dataset.piece);
  }

  document.addEventListener("pointerup", end);
  document.addEventListener("pointercancel", end);
  // The click that ends a drag would pick once more.
  document.addEventListener("click", (event) => {
    if (dropped && event.detail) event.stopPropagation();
    dropped = false;
  }, true);
}
