// A key moment: its board, and the steps of its two lines, each fetched once and ahead of its tap.

import { mountBoard } from "../board/mount.js";
import { announce, byId, remark } from "../board/page.js";
import { parse, request, swapIn } from "../request.js";

const AGAIN_MS = 1000;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };
const steps = new Map();
let wanted, waiting;

/** Resolves to a board's HTML, or to null. Only a line's step is kept. */
function fetchStep(address) {
  if (!steps.has(address)) {
    steps.set(address, request("GET", address, {}, { swap: false }).then(({ response }) => {
      const board = parse(response).getElementById("board");
      if (!board?.dataset.line) steps.delete(address);
      return board && response;
    }));
  }
  return steps.get(address);
}

async function go(address) {
  wanted = address;
  const html = await fetchStep(address);
  if (wanted !== address) return;
  if (html) swapIn(html);
  else remark(byId("stage").dataset.failed, { alarm: true });
}

function lookAhead() {
  clearTimeout(waiting);
  if (byId("again")) waiting = setTimeout(() => go(byId("again").href), AGAIN_MS);
  if (!byId("next")) return;
  for (const id of ["next", "line-played", "line-better"]) fetchStep(byId(id).href);
}

byId("stage").addEventListener("click", (click) => {
  const link = click.target.closest("a[data-step]");
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  click.preventDefault();
  if (link.getAttribute("aria-disabled") !== "true") go(link.href);
});

document.addEventListener("keydown", (press) => {
  const link = byId(KEYS[press.key]);
  if (!link || press.ctrlKey || press.metaKey || press.altKey) return;
  if (press.target.closest("#table, dialog")) return; // There the arrows go from piece to piece.
  press.preventDefault();
  link.click();
});

document.addEventListener("board:shown", ({ detail: { was, now } }) => {
  history.replaceState(null, "", now.address);
  if (now.line && now.version === was.version) announce(byId("prompt-text").textContent);
  if (!byId("again") && (!now.line || now.line !== was.line)) announce(byId("why").textContent);
  lookAhead();
});

mountBoard();
lookAhead();
