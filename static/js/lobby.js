// Keeps the lobby's lists up to date, and leaves for a live match as it starts.

import { goLive, onLive } from "./live.js";
import { refill, request } from "./request.js";

let latest = 0;

async function catchUp() {
  const number = ++latest;
  const { status, html } = await request("GET", location.pathname);
  if (status !== 200 || number !== latest) return;
  const waiting = [...document.querySelectorAll('#own-list [data-status="waiting"]')];
  for (const list of new DOMParser().parseFromString(html, "text/html").body.children) {
    const shown = document.getElementById(list.id);
    if (shown) refill(shown, list.innerHTML);
  }
  // Only one that this page saw waiting, so that a player can still come back to the lobby.
  const rows = waiting.map(({ id }) => document.getElementById(id));
  const started = rows.find((row) => row?.matches("[data-hurry]"));
  if (started) location.assign(started.href);
}

onLive("tables", ({ html }) => refill(document.getElementById("open-tables"), html));
onLive("own", catchUp);
// The lobby is costly to draw, and all that is urgent in it is pushed.
goLive("/ws/lobby/", { catchUp, pollMs: 120_000 });
