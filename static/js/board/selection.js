// What the player has picked. It needs no round trip, and holds no rule: the form lists the moves.

import { drawActions, nextStep } from "./actions.js";
import { Choices, count } from "./choices.js";
import { announce, byId, pieces, remark, spot, words } from "./page.js";

export class Selection {
  picked = [];

  constructor(sender) {
    this.sender = sender;
    document.addEventListener("click", ({ target }) => {
      const piece = target.closest("#table [data-piece]");
      if (piece) this.pick(piece.dataset.piece);
    });
  }

  reload({ keep }) {
    this.choices = new Choices();
    if (!keep) this.picked = [];
    const hinted = this.choices.all.find(({ value }) => value === byId("board").dataset.hint);
    if (hinted && !this.sender.pending) this.picked = hinted.picks;
    this.paint();
  }

  pick(key) {
    if (this.sender.pending || !this.choices.all.length) return;
    const picked = this.choices.pick(this.picked, key);
    remark(picked ? "" : spot(key).dataset.why ?? "");
    if (!picked) return;
    this.picked = picked;
    const made = picked.length ? this.choices.exactly(picked) : [];
    const confirming = "confirmMoves" in document.documentElement.dataset;
    if (made.length === 1 && !made[0].button && !confirming) {
      this.sender.move(made[0].value);
    } else if (made.length) {
      announce(made.map(({ label }) => label).join(" "));
    } else {
      announce(picked.length ? nextStep(this) : words.cleared);
    }
    this.paint();
  }

  clear() {
    if (this.sender.pending || !this.picked.length) return;
    if (byId("actions")?.contains(document.activeElement)) spot(this.picked.at(-1)).focus();
    this.picked = [];
    announce(words.cleared);
    this.paint();
  }

  paint() {
    const table = byId("table");
    if (!table || "proposed" in table.dataset) return; // The server has drawn a selection on it.
    const { choices, sender } = this;
    // A move may also come from the list, or from before a reload.
    this.picked = choices.all.find(({ value }) => value === sender.pendingMove)?.picks ?? this.picked;
    const { picked } = this;
    table.toggleAttribute("data-selecting", picked.length > 0);
    table.toggleAttribute("data-pending", sender.pending);
    for (const piece of pieces()) {
      const key = piece.dataset.piece, times = count(picked, key);
      piece.toggleAttribute("data-can", choices.after([...picked, key]).length > 0);
      piece.setAttribute("aria-pressed", times > 0);
      if (times) piece.dataset.picked = times;
      else delete piece.dataset.picked;
    }
    const made = choices.exactly(picked);
    table.querySelectorAll("[data-mark]").forEach((marked) => delete marked.dataset.mark);
    for (const pair of (picked.length && made[0]?.marks) || []) {
      const [key, mark] = pair.split(":");
      spot(key)?.setAttribute("data-mark", mark);
    }
    drawActions(this, made);
    document.dispatchEvent(new CustomEvent("board:painted"));
  }
}
