// The legal moves, as the move form lists them, and how picks narrow them down.

import { byId } from "./page.js";

const list = (text) => text.split(" ").filter(Boolean);
export const count = (keys, key) => keys.filter((other) => other === key).length;

/** Fills in what boardgames/boards/options.py leaves out. */
function read({ value, text, dataset }) {
  const picks = dataset.picks === undefined ? value.match(/\w+/g) ?? [] : list(dataset.picks);
  const withSpot = (mark, place) => (mark.includes(":") ? mark : `${picks[place]}:${mark}`);
  return {
    value,
    label: text,
    picks,
    marks: dataset.marks === undefined ? null : list(dataset.marks).map(withSpot),
    button: dataset.button ?? "",
    detail: dataset.detail === "" ? text.split(". ").at(-1) : dataset.detail ?? "",
  };
}

export class Choices {
  constructor() {
    this.ordered = byId("table")?.dataset.picking === "ordered";
    this.all = [...(byId("move")?.options ?? [])].map(read);
    const alone = (key) => this.all.findLast(({ picks }) => picks.length === 1 && picks[0] === key)?.marks ?? [];
    for (const choice of this.all) choice.marks ??= choice.picks.flatMap(alone);
  }

  /** The moves to which these picks can still lead. */
  after(picked) {
    return this.all.filter(({ picks }) => picked.every((key, index) =>
      this.ordered ? picks[index] === key : count(picked, key) <= count(picks, key)));
  }

  /** The moves that these picks make. */
  exactly(picked) {
    return this.after(picked).filter(({ picks }) => picks.length === picked.length);
  }

  /** The picks after one more, or null if that piece starts no move. */
  pick(picked, key) {
    const more = [...picked, key];
    const open = this.after(more);
    if (open.length === 1 && !this.ordered) return open[0].picks;
    if (open.length) return more;
    if (picked.includes(key)) {
      const rest = picked.filter((other) => other !== key);
      return rest.length < 2 || this.exactly(rest).length ? rest : [];
    }
    return this.after([key]).length ? [key] : null;
  }
}
