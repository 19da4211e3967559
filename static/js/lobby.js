// Opens the lobby's socket, and leaves for a live match as it starts.

import { goLive, onLive } from "./live.js";
import "./request.js";

let waiting = [];

document.addEventListener("htmx:beforeSwap", () => (waiting = [...document.querySelectorAll('#own-list [data-status="waiting"]')]));
// Only one that this page saw waiting, so that a player can still come back to the lobby.
document.addEventListener("htmx:afterSettle", () => {
  const started = waiting.splice(0).map(({ id }) => document.getElementById(id)).find((row) => row?.matches("[data-hurry]"));
  if (started) location.assign(started.href);
});

// Kept, as a list that was fetched before a move may arrive after it.
const turns = new Map();

function showTurn({ code, revision, yours }) {
  const row = document.getElementById(`own-${code}`);
  if (!row || Number(row.dataset.revision) >= revision) return;
  for (const badge of row.querySelectorAll("[data-yours]")) badge.hidden = badge.dataset.yours !== String(yours);
}

onLive("turn", (turn) => {
  turns.set(turn.code, turn);
  showTurn(turn);
  const row = document.getElementById(`own-${turn.code}`);
  // A new picture is not worth a request at each move of a live match. A hidden tab catches up later.
  if (row ? "untimed" in row.dataset && !document.hidden : turn.yours) htmx.trigger("#own-list", "incomplete");
});
document.addEventListener("htmx:oobAfterSwap", () => turns.forEach(showTurn));

onLive("tables", ({ html }) => htmx.swap("#open-tables", html, { swapStyle: "innerHTML" }));
// The site now offers something else. A tab that nobody looks at waits, as loading marks news as read.
onLive("switches", () => {
  if (document.hidden) document.addEventListener("visibilitychange", () => location.reload(), { once: true });
  else location.reload();
});
// The lobby is costly to draw, and all that is urgent in it is pushed.
goLive("/ws/lobby/", { pollMs: 120_000 });
