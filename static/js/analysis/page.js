// The analysis board. Each of its forms is a query, and the site answers with the board for it.

import { enableDrag } from "../board/drag.js";
import { enableKeys } from "../board/keys.js";
import { animate } from "../board/motion.js";
import { announce, byId, remark } from "../board/page.js";
import { Selection } from "../board/selection.js";
import { guardSwaps } from "../board/swap.js";
import { isLost, reportFailure, swapIn } from "../request.js";
import { fetchBoard, queryOf } from "./boards.js";
import { followSearch, paintMarks } from "./marks.js";

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const ADDRESS_PAUSE_MS = 250;

/** The line that the arrows follow, and the step of it that was last asked for. */
let line = [], wanted, latest, addressing;

const sender = {
  state: "",
  pending: false,
  pendingMove: undefined,
  move(value) {
    go(queryOf("move-form", "move", value));
    Object.assign(sender, { state: "sent", pending: true, pendingMove: value });
    selection.paint();
  },
};
const selection = new Selection(sender);
const closed = () => location.reload();

/** The latest wish wins, so that a slow answer never takes the board back. */
async function go(query) {
  const asking = (latest = fetchBoard(query));
  const xhr = await asking;
  if (asking !== latest) return;
  latest = null;
  Object.assign(sender, { state: "", pending: false, pendingMove: undefined });
  if (xhr.status === 200 && xhr.response.includes('id="board"')) return swapIn(xhr.response);
  if (xhr.status === 403) return closed();
  if (isLost(xhr) || xhr.status < 400) remark(byId("stage").dataset.failed, { alarm: true });
  else reportFailure(xhr);
  wanted = byId("board").dataset.at;
  selection.reload({ keep: false });
}

function stepFrom(at, name) {
  const here = line.indexOf(at);
  return { first: line[0], previous: line[here - 1], next: line[here + 1], last: line.at(-1) }[name] ?? at;
}

function step(name) {
  const at = stepFrom(wanted, name);
  if (at !== wanted) go(queryOf("step-form", "at", (wanted = at)));
}

/** Brings the parts that are never swapped into line with the board. */
function follow(sameLines) {
  const { at, query, position, seat, ...facts } = byId("board").dataset;
  if (!sameLines || !line.includes(at)) line = facts.line.split(" ");
  wanted = at;
  for (const name of Object.values(KEYS)) byId(name).setAttribute("aria-disabled", stepFrom(at, name) === at);
  const marked = "marked" in facts, address = `${location.origin}${location.pathname}?${query}`;
  byId("show-marks")?.setAttribute("aria-pressed", marked);
  byId("show-marks")?.setAttribute("value", marked ? "off" : "on");
  byId("play-on")?.toggleAttribute("hidden", "over" in facts);
  for (const side of document.querySelectorAll("#play-on [name=side]")) side.checked = side.value === seat;
  for (const field of document.querySelectorAll("input[data-position]")) field.value = position;
  if (byId("edit")) byId("edit").search = new URLSearchParams({ position });
  byId("link").value = address;
  // Safari allows only so many changes of address in a short time.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", address), ADDRESS_PAUSE_MS);

  const lines = byId("lines"), current = lines.querySelector("[aria-current]");
  lines.scrollTop = current.offsetTop - (lines.clientHeight - current.offsetHeight) / 2;
  selection.reload({ keep: false });
  followSearch(selection, closed);
  for (const near of [stepFrom(at, "previous"), stepFrom(at, "next")]) {
    if (near !== at) fetchBoard(queryOf("step-form", "at", near), { ahead: true });
  }
}

guardSwaps(({ old, spots, was, now }) => {
  const linesOf = (board) => board.querySelector("[name=moves]")?.value;
  follow(linesOf(old) === linesOf(byId("board")));
  if (Number(now.events) === Number(was.events) + 1) animate(spots);
  announce(`${byId("log").textContent} ${byId("prompt-text").textContent} ${byId("aside").textContent}`.trim());
});

document.addEventListener("board:painted", () => {
  paintMarks(selection);
  // A move that waits for its button is fetched meanwhile.
  if (!selection.picked.length || sender.pending) return;
  for (const { dataset } of byId("actions").querySelectorAll("[data-move]")) {
    fetchBoard(queryOf("move-form", "move", dataset.move), { ahead: true });
  }
});

document.addEventListener("submit", (event) => {
  const { target: { id }, submitter } = event;
  if (id !== "step-form" && id !== "move-form") return;
  event.preventDefault();
  if (Object.values(KEYS).includes(submitter.id)) return step(submitter.id);
  go(queryOf(id, submitter.name, submitter.value));
  // On a phone, the list lies below the board.
  if (submitter.closest("#marks")) byId("prompt").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (press) => {
  const { key, target } = press;
  if (press.ctrlKey || press.metaKey || press.altKey || press.shiftKey || !(key in KEYS)) return;
  // From a piece, the arrows go on to other pieces.
  if (target.closest("input, select, dialog, [data-piece], #actions")) return;
  press.preventDefault();
  press.stopPropagation();
  step(KEYS[key]);
}, true);

enableKeys(selection);
enableDrag(selection);
follow(false);
