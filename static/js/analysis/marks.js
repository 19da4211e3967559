// Copies the list's marks to the board, and asks for better ones while a search is under way.

import { announce, byId, pieces } from "../board/page.js";
import { RETRY_MS, isLost, request, swapIn } from "../request.js";

const FIRST_PAUSE_MS = 120, LONGEST_PAUSE_MS = 1_000;

let asking;

const listed = () => [...byId("marks-list").querySelectorAll("button")];

/** A piece has the mark of the best move to which picking it can lead. */
export function paintMarks({ choices, picked }) {
  for (const old of document.querySelectorAll(":is(#table, #actions) .mark")) {
    old.parentElement.removeAttribute("aria-describedby");
    old.remove();
  }
  const rows = listed().filter((row) => row.querySelector(".mark"));
  const bestOf = (open) => {
    const values = new Set(open.map(({ value }) => value));
    return rows.find(({ value }) => values.has(value));
  };
  const best = bestOf(choices.after(picked));
  for (const piece of pieces()) {
    copyMark(bestOf(choices.after([...picked, piece.dataset.piece])), piece, best);
  }
  for (const button of byId("actions").querySelectorAll("[data-move]")) {
    copyMark(bestOf([{ value: button.dataset.move }]), button, best);
  }
}

function copyMark(row, onto, best) {
  if (!row) return;
  const mark = row.querySelector(".mark"), copy = mark.cloneNode(), words = row.querySelector("small");
  copy.dataset.sign = mark.textContent;
  copy.classList.toggle("best", mark.matches(".chance") && mark.textContent === best.querySelector(".mark").textContent);
  words.id ||= `verdict-${listed().indexOf(row)}`;
  onto.setAttribute("aria-describedby", words.id);
  onto.append(copy);
}

/** `closed` is called if the site will no longer answer this player. */
export function followSearch(selection, closed, pause = FIRST_PAUSE_MS) {
  clearTimeout(asking);
  const marks = byId("marks");
  if (!marks.dataset.waiting) return;
  asking = setTimeout(async () => {
    const xhr = await request("GET", marks.dataset.waiting, {}, { swap: false });
    if (!marks.isConnected) return;
    if (xhr.status === 200) show(xhr.response, selection);
    else if (xhr.status === 403) return closed();
    else if (isLost(xhr) || xhr.status === 429) return followSearch(selection, closed, RETRY_MS);
    else if (xhr.status !== 204) return;
    followSearch(selection, closed, Math.min(pause * 1.4, LONGEST_PAUSE_MS));
  }, pause);
}

function show(html, selection) {
  const { scrollTop } = byId("marks-list");
  const focused = listed().find((row) => row === document.activeElement)?.value;
  swapIn(html);
  byId("marks-list").scrollTop = scrollTop;
  listed().find(({ value }) => value === focused)?.focus({ preventScroll: true });
  paintMarks(selection);
  if (!byId("marks").dataset.waiting) announce(byId("outlook").textContent);
}
